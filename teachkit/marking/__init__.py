"""From handed-in work to a report, marks and feedback. Start reading at `marks`.

No student's code is ever run: `tk.check` left a record of each answer in the notebook.
"""

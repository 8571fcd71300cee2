"""From a lesson's source to a notebook and its key. Start reading at `building`."""

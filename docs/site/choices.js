// A tap on an option of a multiple choice shows the feedback that tools/site_choices.py stored.
addEventListener("click", ({ target }) => {
  const option = target.closest("li:has(.tk-option)");
  if (!option) return;
  for (const button of option.parentElement.querySelectorAll(".tk-option")) {
    button.ariaPressed = option.contains(button);
  }
  const { status, feedback } = option.querySelector(".tk-option").dataset;
  const box = option.parentElement.querySelector(".tk-feedback") ?? document.createElement("p");
  Object.assign(box, { className: "tk-feedback", role: "alert", textContent: feedback });
  box.dataset.status = status;
  option.append(box);
});

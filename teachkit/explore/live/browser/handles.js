// Dragging. This reports where a handle was dragged to, in CSS pixels of the figure from its
// bottom left; whatever holds the model decides what that means.

const REACH = { ring: 22, point: 13 }; // how near a pointer must come, in pixels of the screen
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowDown: [0, -1], ArrowUp: [0, 1] };

class Handles {
  all = [];
  held = null;

  constructor(stage, model) {
    Object.assign(this, { stage, model });
    stage.addEventListener("pointerdown", (event) => this.grab(event));
    stage.addEventListener("pointermove", (event) => this.follow(event));
    stage.addEventListener("pointerup", (event) => this.letGo(event));
    stage.addEventListener("pointercancel", (event) => this.letGo(event));
    // Only a finger that has landed on a point is kept from scrolling the page.
    const claim = (event) => {
      if (this.held && !this.held.handle.area) event.preventDefault();
    };
    stage.addEventListener("touchstart", claim, { passive: false });
  }

  // Finds where each handle's panel lies on the stage.
  layOut({ handles, density }, panels) {
    const origin = this.stage.getBoundingClientRect();
    this.all = handles.map((described, number) => {
      const panel = panels.findLast(({ left }) => left <= described.box[0] * density + 0.5);
      const { left, bottom, width } = panel.canvas.getBoundingClientRect();
      const zoom = (width / panel.width) * density;
      const onStage = ([x, y]) => [
        left - origin.left + (x - panel.left / density) * zoom,
        bottom - origin.top - y * zoom,
      ];
      const handle = Object.assign(this.all[number] ?? {}, described, { number, zoom, onStage });
      handle.node ??= this.stage.appendChild(this.grip(handle));
      return handle;
    });
  }

  grip({ label, area, axes, number }) {
    const node = element("div", area ? "tk-handle tk-area" : "tk-handle", {
      role: "application", tabindex: 0, "aria-label": `${label}: drag, or use the arrow keys`,
    });
    node.hidden = !axes.length;
    node.onkeydown = (event) => {
      if (!ARROWS[event.key]) return;
      event.preventDefault();
      const steps = ARROWS[event.key].map((step) => (event.shiftKey ? 10 * step : step));
      this.model.send({ handle: number, steps });
    };
    return node;
  }

  moveTo(places) {
    for (const handle of this.all) {
      const { node, box: [left, bottom, right, top], zoom, area } = handle;
      const [x, y] = (handle.place = places[handle.number]);
      const inView = [Math.min(Math.max(x, left), right), Math.min(Math.max(y, bottom), top)];
      handle.seenAt = handle.onStage(area ? [left, top] : inView);
      node.style.transform = `translate(${handle.seenAt[0]}px, ${handle.seenAt[1]}px)`;
      if (area) node.style.width = `${(right - left) * zoom}px`;
      if (area) node.style.height = `${(top - bottom) * zoom}px`;
    }
  }

  // Returns the nearest thing that can be grabbed, if anything is in reach.
  under(event) {
    const origin = this.stage.getBoundingClientRect();
    const away = ([x, y]) => Math.hypot(origin.left + x - event.clientX, origin.top + y - event.clientY);
    let best = null;
    function consider(handle, from, picked, distance, reach) {
      // Half a pixel's grace, so that a ring wins over the point that it is sitting on.
      const isNearest = best === null || distance + 0.5 <= best.distance;
      if (distance <= reach && isNearest) best = { handle, from, picked, distance };
    }
    for (const handle of this.all.filter(({ axes }) => axes.length)) {
      if (!handle.area) consider(handle, handle.place, null, away(handle.seenAt), REACH.ring);
      else if (event.target === handle.node) consider(handle, handle.place, null, 99, Infinity);
      handle.others.forEach((at, n) => consider(handle, at, n, away(handle.onStage(at)), REACH.point));
    }
    return best;
  }

  grab(event) {
    const found = event.isPrimary && event.button === 0 && this.under(event);
    if (!found) return;
    this.held = { ...found, start: event };
    this.stage.setPointerCapture(event.pointerId);
    this.stage.style.cursor = "grabbing";
    if (found.picked !== null) this.report(event);
  }

  follow(event) {
    if (this.held?.start.pointerId === event.pointerId) this.report(event);
    else if (!this.held) this.stage.style.cursor = this.under(event) ? "grab" : "";
  }

  letGo(event) {
    if (this.held?.start.pointerId !== event.pointerId) return;
    if (event.type === "pointercancel") this.report(this.held.start); // it was a scroll after all
    else this.held.handle.node.focus({ preventScroll: true, focusVisible: false });
    this.held = null;
    this.stage.style.cursor = "";
  }

  report({ clientX, clientY, timeStamp }) {
    const { handle: { number, zoom }, from: [x, y], picked, start } = this.held;
    const to = [x + (clientX - start.clientX) / zoom, y - (clientY - start.clientY) / zoom];
    // The time makes it news even if the last drag, since undone, ended at this very place.
    this.model.set("drag", { handle: number, to, timeStamp, picked });
    this.model.save_changes();
  }
}

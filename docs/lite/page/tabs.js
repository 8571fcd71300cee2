// A notebook is open in one tab at a time: the one that opened it last.

import { tell } from "./bar.js";
import { saverAt } from "./saving.js";

/** Listen to the site's other tabs, and return the function that tells them of an opening. */
export function keepToOneTab(work, lasting) {
  const channel = new BroadcastChannel(`teachkit tabs ${work.drive.serverSettings.baseUrl}`);

  channel.onmessage = async ({ data: { event, path } }) => {
    const saver = saverAt(work, path);
    if (!saver || !(await lasting)) return; // without storage, each tab has files of its own
    if (event === "opened") {
      await saver.close(work.documents);
      channel.postMessage({ event: "closed", path });
      tell(`${path} is now open in another tab, with all your work.`, {
        label: "Open it here",
        action: () => work.documents.openOrReveal(path),
      });
    } else {
      await saver.save(); // which takes in the other tab's last changes
      tell(`${path} was open in another tab. It is now closed there, so carry on here.`);
    }
  };

  return (path) => channel.postMessage({ event: "opened", path });
}

// Starts the editor, or says why it cannot run.

function fail(error) {
  const notice = document.getElementById("notice");
  notice.textContent = `The editor could not start: ${error.message}`;
}

import("./editor.js").catch(fail);

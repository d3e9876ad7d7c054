// Comforts. Every page works without them.

// Offer names as people type in a field with data-complete.
document.querySelectorAll("[data-complete]").forEach((field, number) => {
  const list = Object.assign(document.createElement("datalist"), { id: `names-${number}` });
  field.after(list);
  field.setAttribute("list", list.id);
  field.autocomplete = "off";

  async function offer() {
    const text = field.value;
    const domain = field.form.elements.domain?.value ?? document.body.dataset.domain;
    const asked = new URLSearchParams({ what: field.dataset.complete, text, domain });
    const { rows = [] } = await (await fetch(`/api/complete?${asked}`)).json();
    if (text === field.value) {
      list.replaceChildren(...rows.map((row) => new Option(row.label, row.value)));
    }
  }
  field.addEventListener("input", offer);
  field.addEventListener("focus", offer);
});

// Subjects, fields and points belong to one domain, so another starts from its overview.
document.querySelector(".filters [name=domain]")?.addEventListener("change", ({ target }) => {
  target.form.action = "/";
  target.form.querySelectorAll("[type=hidden], [name=subject], [name=where]").forEach((field) => {
    field.value = "";
  });
});

// A form that changes something is sent once, and shows that it is at work.
document.querySelectorAll("form[method=post]").forEach((form) => {
  form.addEventListener("submit", (event) => {
    if (form.ariaBusy) event.preventDefault();
    form.ariaBusy = "true";
  });
  addEventListener("pageshow", () => (form.ariaBusy = null));
});

// Files may be dropped anywhere on the page, and are read at once.
const picker = document.querySelector(".drop input");
if (picker) {
  picker.addEventListener("change", () => picker.form.requestSubmit());
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    picker.files = event.dataTransfer.files;
    picker.form.requestSubmit();
  });
}

// Follow a load, and show the page again when it has first answers or ends.
const load = document.querySelector("[data-follow]");
async function follow() {
  const { job } = await (await fetch(load.dataset.follow)).json();
  if (!job?.is_running || (job.answering && !load.querySelector("[data-early]"))) return location.reload();
  if (job.total) {
    const [done, total] = [job.done, job.total].map((count) => count.toLocaleString("en"));
    load.querySelector("[role=status]").textContent = `${job.task}: ${done} of ${total}`;
    Object.assign(load.querySelector("progress"), { max: job.total, value: job.done });
  }
  setTimeout(follow, 700);
}
if (load) follow();

document.querySelector("[data-close]")?.addEventListener("click", (event) => {
  event.preventDefault();
  event.target.closest(".outcome").remove();
});

// The cookie has the token by now, and an address gets copied and shared.
const address = new URL(location);
["token", "said"].forEach((name) => address.searchParams.delete(name));
history.replaceState(null, "", address);

// Offers names as people type in a field with data-complete. The pages work without it.
document.querySelectorAll("[data-complete]").forEach((field, number) => {
  const list = Object.assign(document.createElement("datalist"), { id: `names-${number}` });
  document.body.append(list);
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

// A subject belongs to one domain.
document.querySelector(".place select")?.addEventListener("change", ({ target }) => {
  target.form.elements.subject.value = "";
});

// The cookie has the token by now, and an address gets copied and shared.
const address = new URL(location);
if (address.searchParams.has("token")) {
  address.searchParams.delete("token");
  history.replaceState(null, "", address);
}

/** Follows the device between light and dark, until the reader chooses the other one. */

/** partials/palette.html keeps Material from storing the scheme of a first visit as if it were chosen. */
export function followDeviceScheme() {
  const form = document.querySelector("[data-md-component=palette][data-follows-device]");
  if (!form) return;
  const options = [...form.querySelectorAll("input")];
  const devicesOwn = () => options.find((option) => matchMedia(option.dataset.mdColorMedia).matches) ?? options[0];
  const key = form.dataset.followsDevice;
  for (const option of options) {
    option.addEventListener("change", () => __md_set(key, option === devicesOwn() ? null : options.indexOf(option)));
  }
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => {
    if (__md_get(key) === null) devicesOwn().dispatchEvent(new Event("change"));
  });
}

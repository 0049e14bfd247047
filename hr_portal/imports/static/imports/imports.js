// A long list takes some seconds to check.
document.querySelector("[data-upload]")?.addEventListener("submit", () => {
  document.querySelector("[data-busy]").hidden = false;
});

// Follows a running import. It keeps asking while the server restarts, and reloads once there is something else to show.
async function follow() {
  try {
    const response = await fetch(location.href);
    if (response.status < 500) {
      const fresh = new DOMParser().parseFromString(await response.text(), "text/html").querySelector("[data-running]");
      if (!fresh) return location.reload();
      document.querySelector("[data-running]").replaceWith(fresh);
    }
  } catch {
    // The next try may get through.
  }
  setTimeout(follow, 1000);
}
if (document.querySelector("[data-running]")) setTimeout(follow, 1000);

// The token to post with. Signing in again, in another tab, changes it, so it is read afresh each time.

const start = `${document.querySelector("meta[name=csrf-cookie]").content}=`;

export function csrfToken() {
  const cookie = document.cookie.split("; ").find((each) => each.startsWith(start));
  return cookie?.slice(start.length) ?? "";
}

// How requests travel: to the server that the page came from. The static site has another file in this one's place.

/** @type {(route: string) => boolean} */
export const goesToServer = () => true;

/**
 * The address is relative, so the page works under any path of a proxy.
 * @param {string} route
 * @param {RequestInit} options
 */
export function request(route, options) {
  return fetch(`api/${route}`, options);
}

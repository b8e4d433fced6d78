// How a request reaches its route. The static page has bindings/js/page/transport.js instead.

export const hasServer = true;

/** @type {(route: string, request?: RequestInit & {body?: string | Blob, signal?: AbortSignal}) => Promise<Response>} */
export const send = (route, request) => fetch(`/api/v1/${route}`, request);

// Building elements. Strings only ever become text nodes, so nothing from a file can be markup.

/** @typedef {Record<string, string | number | boolean | undefined>} Attributes */
/** @typedef {Node | string | false | null | undefined} Child */

/**
 * @template {Element} T
 * @param {T} element
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined && value !== false) {
      element.setAttribute(name, value === true ? "" : String(value));
    }
  }
  for (const child of children) {
    if (child) element.append(child);
  }
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * @param {Attributes} attributes
 * @param {() => void} action
 * @param {Child[]} children
 */
export function button(attributes, action, ...children) {
  const element = html("button", { type: "button", ...attributes }, ...children);
  element.addEventListener("click", action);
  return element;
}

/**
 * The element of index.html with this id, which must be of this type.
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} type
 */
export function find(id, type) {
  const element = document.getElementById(id);
  if (!(element instanceof type)) throw new Error(`the page has no ${type.name} #${id}`);
  return element;
}

/** @param {string} id */
export const byId = (id) => find(id, HTMLElement);

/**
 * @param {string} id
 * @param {() => unknown} action
 */
export function onClick(id, action) {
  byId(id).addEventListener("click", () => action());
}

/**
 * @param {string} id
 * @param {unknown} condition
 */
export function enableIf(id, condition) {
  find(id, HTMLButtonElement).disabled = !condition;
}

/**
 * Tells `show` whether the element is being pointed at, or has the focus.
 * @type {(element: HTMLElement, show: (isPointedAt: boolean) => void) => HTMLElement}
 */
export function previewing(element, show) {
  for (const name of ["pointerenter", "focus"]) element.addEventListener(name, () => show(true));
  for (const name of ["pointerleave", "blur"]) element.addEventListener(name, () => show(false));
  return element;
}

/**
 * Whether keys pressed in this element are its own business.
 * @param {EventTarget | null} target
 */
export function takesText(target) {
  return (
    target instanceof Element &&
    target.matches("textarea, select, input:not([type=radio], [type=checkbox])")
  );
}

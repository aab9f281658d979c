// What wasm-bindgen writes when the page is built.

declare function wasm_bindgen(options: { module_or_path: string }): Promise<unknown>;

declare module "*/inkprint-page.js" {
  export default function init(): Promise<unknown>;
}

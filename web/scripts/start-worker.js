// The page starts each worker from a blob of this, so that the page's Content-Security-Policy binds it.
// The worker's name is the address of its code.

// Otherwise the page would not hear that the worker has died.
addEventListener("unhandledrejection", (event) => reportError(event.reason));
importScripts(`${self.name}.js`);
wasm_bindgen({ module_or_path: `${self.name}_bg.wasm` });

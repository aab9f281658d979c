import init from "./inkprint-page.js";

init();

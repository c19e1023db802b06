// What MathJax's files expect to find. With no loader, they can fetch nothing.
var global = this;
var globalThis = this;
var MathJax = {
  _: { components: { loader: {}, package: {} } },
  config: {},
  version: "3.2.2",  // without one, all this would be taken for settings
};

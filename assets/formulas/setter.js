// Sets MathJax up for lrviz. The value of this file is a function from a request to an answer,
// both in JSON: {latex, is_inline, macros, widths} gives {svg} or {error}.
(function () {
  "use strict";

  const MOST_NODES = 2000;
  const DEFINED_BY_USERS = [
    "new-Command", "new-Delimiter", "new-Environment", "ams-declare-ops", "mathtools-paired-delims",
  ];

  const lib = MathJax._;
  const parts = lib.input.tex;
  const Configuration = parts.Configuration.Configuration;
  const expand = parts.base.BaseMethods.default.Macro;
  const colours = parts.color.ColorMethods.ColorMethods;

  // Notebooks mean \color{red}{x} to colour x alone. A tag goes beside its formula.
  new parts.SymbolMap.CommandMap("lrviz-commands", { color: "Colour", tag: "Tag" }, {
    Colour: function (parser, name) {
      const isScoped = /^\s*(\[[^\]]*\]\s*)?\{[^{}]*\}\{/.test(parser.string.slice(parser.i));
      (isScoped ? colours.TextColor : colours.Color)(parser, name);
    },
    Tag: function (parser, name) {
      const label = parser.GetStar() ? "#1" : "(#1)";
      expand(parser, name, "\\qquad\\text{" + label + "}", 1);
    },
  });
  // A % here follows a digit, so is no comment. A private letter keeps room for a live figure.
  new parts.SymbolMap.RegExpMap("lrviz-signs", function (parser, sign) {
    parser.Push(parser.create("token", "mtext", {}, sign));
  }, /[%\ue000-\uf8ff]/);
  Configuration.create("lrviz", {
    handler: { macro: ["lrviz-commands"], character: ["lrviz-signs"] },
    priority: 1,
  });

  // Notebooks also take these signs for themselves in words, as in \text{is_male}.
  const literal = { "%": "Keep", "_": "Keep", "^": "Keep", "&": "Keep", "#": "Keep" };
  new parts.SymbolMap.MacroMap("lrviz-words", literal, {
    Keep: function (parser, sign) { parser.text += sign; },
  });
  Configuration.create("lrviz-text", {
    parser: "text",
    handler: { character: ["lrviz-words"] },
    priority: 1,
  });

  // None of these packages can link to anything or load anything.
  const tex = new lib.input.tex_ts.TeX({
    packages: [
      "base", "ams", "amscd", "bbox", "boldsymbol", "braket", "cancel", "centernot", "color",
      "configmacros", "gensymb", "mathtools", "newcommand", "textcomp", "textmacros", "upgreek",
      "verb", "lrviz",
    ],
    textmacros: { packages: ["text-base", "textcomp", "lrviz-text"] },
    macros: {
      argmax: "\\operatorname*{arg\\,max}",
      argmin: "\\operatorname*{arg\\,min}",
      bm: "\\boldsymbol",
      bold: "\\mathbf",
      cancelto: ["\\cancel{#2}^{\\,#1}", 2],
      emph: "\\textit",
      ensuremath: ["{#1}", 1],
      eqref: ["\\text{(#1)}", 1],
      hfill: "\\quad",
      infin: "\\infty",
      intertext: ["\\text{#1}\\\\", 1],
      label: ["", 1],
      mathbbm: "\\mathbb",
      mathds: "\\mathbb",
      part: "\\partial",
      pause: "",
      ref: ["\\text{#1}", 1],
      require: ["", 1],
      textsc: "\\text",
      Alpha: "\\mathrm{A}",
      Beta: "\\mathrm{B}",
      N: "\\mathbb{N}",
      R: "\\mathbb{R}",
      Z: "\\mathbb{Z}",
    },
    // A slide has no margins for a formula to be spread between.
    environments: {
      displaymath: ["", ""],
      equation: ["", ""],
      "equation*": ["", ""],
      flalign: ["\\begin{aligned}", "\\end{aligned}"],
      "flalign*": ["\\begin{aligned}", "\\end{aligned}"],
      multline: ["\\begin{gathered}", "\\end{gathered}"],
      "multline*": ["\\begin{gathered}", "\\end{gathered}"],
      subequations: ["", ""],
    },
    maxBuffer: 30000,
    maxMacros: 2000,
    formatError: function (_, error) { throw error; },
  });

  // MathJax 3.2 forgets that an operator with limits is one, and leaves no space after it.
  const scripted = lib.core.MmlTree.MmlNode.AbstractMmlBaseNode.prototype;
  const setClass = scripted.setTeXclass;
  scripted.setTeXclass = function (previous) {
    const last = setClass.call(this, previous);
    const base = this.childNodes[0];
    if (base && base.isKind("TeXAtom") && !this.isEmbellished) this.texClass = base.texClass;
    return last;
  };

  const adaptor = lib.adaptors.liteAdaptor.liteAdaptor();
  lib.handlers.html_ts.RegisterHTMLHandler(adaptor);
  const font = new lib.output.svg.fonts.tex_ts.TeXFont();
  const svg = new lib.output.svg_ts.SVG({ fontCache: "none", font: font });
  const page = lib.mathjax.mathjax.document("", { InputJax: tex, OutputJax: svg });

  // Qt draws the letters that MathJax's font lacks, so Qt has measured them.
  let widths = {};
  svg.measureTextNodeWithCache = function (_, letter) {
    return { w: letter in widths ? widths[letter] : 0.6, h: 0.75, d: 0.15 };
  };

  function parsed(latex, isInline) {
    const item = new page.options.MathItem(latex, tex, !isInline);
    item.start.node = adaptor.body(page.document);
    item.setMetrics(16, 8, 1e6, 1e6, 1);
    tex.reset();
    item.compile(page);
    return item;
  }

  let macrosInForce = "";
  function define(macros) {
    if (macros === macrosInForce) return;
    DEFINED_BY_USERS.forEach(function (name) {
      tex.parseOptions.handlers.retrieve(name).map.clear();
    });
    macros.split("\n").forEach(function (definition) {
      try {
        parsed(definition, true);
      } catch (error) {
        // A formula that uses this macro is told that there is none.
      }
    });
    macrosInForce = macros;
  }

  function survey(item) {
    const found = { nodes: 0, breaks: 0 };
    item.root.walkTree(function (node) {
      found.nodes += 1;
      if (node.isKind("mspace") && node.attributes.get("linebreak") === "newline") found.breaks += 1;
    });
    return found;
  }

  function set(request) {
    define(request.macros);
    if (request.defines) macrosInForce = null;
    let item = parsed(request.latex, request.is_inline);
    if (survey(item).breaks) {  // MathJax 3 breaks lines only between the rows of an environment
      item = parsed("\\begin{gathered}{}" + request.latex + "\\end{gathered}", request.is_inline);
    }
    const found = survey(item);
    if (found.breaks) return { error: "break" };
    if (found.nodes > MOST_NODES) return { error: "size" };
    widths = request.widths;
    item.typeset(page);
    return { svg: adaptor.innerHTML(item.typesetRoot) };
  }

  // The first formula takes longest, so one is set while lrviz is still starting.
  set({ latex: "h(x_1) = \\frac{1}{\\sum e^{-z}}", macros: "", widths: {} });

  return function (request) {
    try {
      return JSON.stringify(set(JSON.parse(request)));
    } catch (error) {
      return JSON.stringify({ error: error instanceof RangeError ? "size" : error.message });
    }
  };
})();

import FlipbookExpression

/// The mappings of a scene that are not elements. The checker, the manual and the schema all read them from here, and
/// `ParameterType.custom` refers to them by name.
package enum Grammar {
  package static let topLevel: [(key: ParameterDescriptor, example: String)] = [
    (key("flipbook", .value(.number), default: "1", "The version of the scene format."), "flipbook: 1"),
    (
      key("canvas", .custom("canvas"), "The picture's size, frame rate, length and background."),
      "canvas: {width: 960, height: 540, scale: 2, duration: 3s}"
    ),
    (
      key(
        "canvases", .custom("canvases"),
        "Named canvases, each of which overrides keys of `canvas`. The first is the default, `--canvas` picks another, "
          + "and expressions read `canvas.name`."),
      "canvases: {wide: {width: 1920, height: 1080}, tall: {width: 1080, height: 1920}}"
    ),
    (
      key("params", .custom("declarations"), "Constants, which `--set` overrides. Each is a default or a declaration."),
      "params: {title: Hello, accent: {type: color, default: orange}}"
    ),
    (
      key("let", .custom("names"), "Names for expressions, which the whole scene and its components can read."),
      "let: {margin: canvas.width / 20}"
    ),
    (
      key("state", .custom("declarations"), "Variables, which the timeline changes. They are declared as params are."),
      "state: {shown: false}"
    ),
    (
      key("timeline", .list(.custom("timeline entry")), "When the state changes, and with what animation."),
      "timeline: [{at: 1s, set: {shown: true}, animation: bouncy}]"
    ),
    (key("body", .views, "The root view. It is offered the canvas and centred."), "body: {text: Hello}"),
    (
      key(
        "audio", tracks,
        "Sound tracks. Each is a file, or `{file, at, trim, volume, fadeIn, fadeOut, loop, pan, name, duck}`."),
      "audio: [{file: music.mp3, volume: 0.4, fadeOut: 2s}]"
    ),
    (
      key("import", files, "Files whose definitions, fonts, `params`, `let` and `canvases` this one uses."),
      "import: [brand.yaml]"
    ),
    (key("fonts", files, "Font files, whose families `font` can then name."), "fonts: [Brand.otf]"),
    (
      key(
        Exemption.key, .either(.value(.string), .list(.value(.string))),
        "Warnings to silence in the whole file, by rule."),
      "lintIgnore: [unused-param]"
    ),
    (
      key("components", .custom("components"), "Your own views, by name."),
      "components:\n  badge: {params: {label: New}, body: {text: '${label}', modifiers: [padding]}}"
    ),
    (
      key("transitions", .custom("transitions"), "Your own transitions, by name."),
      "transitions:\n  rise: {modifiers: [{offset: {y: 24 * progress}}, {opacity: 1 - progress}]}"
    ),
    (
      key("effects", .custom("effects"), "Your own modifiers, by name, each made of other modifiers."),
      "effects:\n  lifted: {params: {height: 8}, modifiers: [{shadow: {radius: height, y: height / 2}}]}"
    ),
    (
      key("animations", .custom("animations"), "Your own names for animations."),
      "animations:\n  settle: {spring: {duration: 0.6s, bounce: 0.2}}"
    ),
  ]

  /// What may stand beside a view's name.
  package static let viewKeys: [ParameterDescriptor] = [
    key("modifiers", modifiers, "Applied in order, each wrapping what came before."),
    key("if", .value(.bool), "The view is there while this holds. A change inserts or removes it."),
    key("else", .views, "What is there instead, while `if` or `show` does not hold."),
    key("show", .custom("show"), "An `if` that the clock drives, with no state to declare."),
    key("let", .custom("names"), "Names for expressions, each worked out where it is read."),
    key("id", .identifier, "The view's identity: a change removes it and inserts a new one."),
  ]

  package static let keyframes: ParameterDescriptor = key(
    "keyframes", .custom("track"), "A value that follows the clock. It stands wherever a number, point or colour does.")

  /// Mappings whose keys are fixed.
  package static let mappings: [String: [ParameterDescriptor]] = [
    "scene": topLevel.map(\.key),
    "canvas": CanvasSettings.writtenKeys,
    "show": [
      key("at", time, "When it arrives. An explicit 0 plays the transition."), key("until", time, "When it leaves."),
      key("animation", .animation, default: "default", "The pace of both."),
      key("keepSpace", .value(.bool), default: "false", "Whether it keeps its room while it is away."),
    ],
    "timeline entry": entry + [key("forEach", .custom("repeated entry"), "An entry for each item of a list.")],
    "repeated entry": loop + entry,
    "slide": slide + [key("forEach", .custom("repeated slide"), "A slide for each item of a list.")],
    "repeated slide": loop + slide,
    "component": [
      params, key("body", .views, required: true, "What it shows."),
      key("state", .custom("declarations"), "Variables that each use has for itself."),
      key("timeline", .list(.custom("timeline entry")), "Its own changes, timed from the start of the slide or scene."),
      doc,
    ],
    "effect": [
      params, key("modifiers", modifiers, required: true, "What it stands for."),
      key("let", .custom("names"), "Names for expressions, each worked out where it is read."), doc,
    ],
    "transition definition": [
      params, key("modifiers", modifiers, "They read `progress`, 0 in place and 1 away, and `inserting`."),
      key("active", modifiers, "The view when it is away; with `identity`, in place of `modifiers`."),
      key("identity", modifiers, "The view in place: the same modifiers with other values."),
      key("reduceMotion", .transition, default: "opacity", "What plays under `--reduce-motion`."),
      key("animation", .animation, "Its own pace."), doc,
    ],
    "declaration": [
      key("type", .custom("type name"), "Without it, the default decides."),
      key("default", anything, "Without one, a value is required."),
      key("file", .file, "A CSV, XLSX, JSON or subtitle file, whose content is the default."),
      key("range", .value(.list(.number)), "`[lowest, highest]`."),
      key("options", .value(.list(.string)), "Names to choose from."),
      key("optional", .value(.bool), default: "false", "Whether an empty cell in a batch gives a number its default."),
      doc,
    ] + DataOptions.Key.allCases.map { key($0.rawValue, .value(.string), $0.summary + ".") },
    "track": [
      key("initial", anything, required: true, "The value before the first keyframe."),
      key("keyframes", .list(.custom("keyframe")), required: true, "`linear`, `cubic`, `spring` or `move`, in turn."),
      key("start", time, default: "0s", "When the first begins."),
      key("repeat", .value(.bool), default: "false", "Whether it starts again at its end."),
      key("trigger", anything, "It holds `initial` until this changes, and starts again at each change."),
    ],
    "keyframe": [
      key("linear", .record([to, length, key("curve", .animation, "Such as `easeIn`.")]), "Along a timing curve."),
      key("cubic", .record([to, length, velocity("start"), velocity("end")]), "Smoothly through its neighbours."),
      key(
        "spring",
        .record([
          to, key("duration", time, "Without it, until it settles."),
          key("spring", anything, "A spring, or the parameters of `spring`."), velocity("start"),
        ]), "Pulled by a spring."),
      key("move", .record([to]), "At once."),
    ],
  ]

  /// Mappings whose keys the author chooses, with the type of their values.
  package static let dictionaries: [String: ParameterType] = [
    "components": .custom("component"), "effects": .custom("effect"), "animations": .animation,
    "transitions": .custom("transition definition"), "declarations": .custom("default or declaration"),
    "names": anything, "canvases": .custom("canvas"),
  ]

  package static let aliases: [String: ParameterType] = [
    "list of slides": .list(.custom("slide")), "animation": .animation, "list": .value(.list(.any)),
    "name": .value(.string), "path": files,
    "type name": .value(
      .choice(["number", "time", "angle", "bool", "string", "color", "point", "date", "list", "record", "any", "view"])),
  ]

  /// The top-level keys under which a file defines elements of its own, with the mapping that each definition is.
  package static let definitions: [(key: String, kind: Declaration.Kind, mapping: String?)] = [
    ("components", .view, "component"), ("transitions", .transition, "transition definition"),
    ("effects", .modifier, "effect"), ("animations", .animation, nil),
  ]

  private static let keyNames: [String: [String]] = mappings.mapValues { $0.map(\.name) }
  package static let viewKeyNames: [String] = viewKeys.map(\.name)

  /// Returns the keys of one of the `mappings`, less the `forEach` that stands for many of it.
  package static func keys(of mapping: String) -> [String] {
    guard let names = keyNames[mapping] else { preconditionFailure("the grammar has no `\(mapping)`") }
    return names.last == "forEach" ? names.dropLast() : names
  }

  private static let anything: ParameterType = .value(.any)
  private static let time: ParameterType = .value(.time)
  private static let files: ParameterType = .either(.file, .list(.file))
  private static let tracks: ParameterType = .list(.record(AudioTrack.parameters))
  private static let modifiers: ParameterType = .modifiers(binding: [])
  private static let params: ParameterDescriptor = key("params", .custom("declarations"), "What a use may pass.")
  private static let doc: ParameterDescriptor = key("doc", .value(.string), "What it is for.")
  private static let to: ParameterDescriptor = key("to", anything, required: true, "The value at its end.")
  private static let length: ParameterDescriptor = key("duration", time, required: true, "Its length.")

  private static func velocity(_ end: String) -> ParameterDescriptor {
    key(end + "Velocity", anything, "The change a second at its \(end).")
  }

  private static let loop: [ParameterDescriptor] = [
    key("in", .value(.list(.any)), required: true, "The items."),
    key("as", .custom("name"), default: "item", "The name of the item."),
    key("indexAs", .custom("name"), default: "index", "The name of its place, from 0."),
  ]

  private static let entry: [ParameterDescriptor] = [
    key("at", time, "When it happens."), key("after", time, "In place of `at`: the time since the entry before."),
    key("set", .custom("names"), "State variables with their new values, which read the old ones."),
    key("animation", .animation, default: "default", "How the change plays."),
    key("sound", tracks, "A sound effect, or several, timed from the entry."),
  ]

  private static let slide: [ParameterDescriptor] = [
    key("view", .views, "What it shows."),
    key(
      "duration", time,
      "The time until the next slide starts. Without it, the slide lasts as long as its sound, clip or Lottie file."),
    key("transition", .transition, "How it arrives."), key("outgoing", .transition, "What the slide before plays."),
    key("animation", .animation, "The pace of both."), key("state", .custom("declarations"), "Its own variables."),
    key("timeline", .list(.custom("timeline entry")), "Its own changes, timed from its start."),
    key("audio", tracks, "Its own sound tracks, timed from its start."),
  ]
}

/// Describes a key in the way that elements declare their parameters.
package func key(
  _ name: String, _ type: ParameterType, default text: String? = nil, required: Bool = false, _ summary: String
) -> ParameterDescriptor {
  let form = Form<Value>(type) { $0 }
  return required
    ? Parameter(name, form, summary).descriptor : Parameter(name, .optional(form), default: text, summary).descriptor
}

extension ParameterType {
  /// The keys of the mapping that it is, or is a list of.
  package var fields: [ParameterDescriptor] {
    switch self {
    case .record(let fields): fields
    case .list(let item), .dictionary(let item), .either(_, let item): item.fields
    case .custom(let name): Grammar.aliases[name]?.fields ?? Grammar.mappings[name] ?? []
    default: []
    }
  }
}

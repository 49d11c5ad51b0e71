import FlipbookCore
import FlipbookDriver
import FlipbookManual
import FlipbookPlatform
import FlipbookScene
import FlipbookStudio
import Foundation
import Testing

/// The schema in Python's jsonschema, held against the checker.
struct SchemaTests {
  private static let canvas: String = "canvas: {width: 90, height: 90}\n"
  private static let card: String = "components: {card: {params: {tint: red}, body: {color: tint}}}\n"

  /// Each is a scene in which `<right|wrong>` marks a slip.
  private static let slips: [String] = [
    "body: spacer\n<state|stat>: {a: 1}",
    "body: <spacer|spacr>",
    "body: spacer\nlet: {a: 1}\ncanvases: {big: {<scale|scael>: 2}}",
    "body: {<text|txet>: a}",
    "body: {text: a, <modifiers|modifers>: []}",
    "body: {hstack: {<spacing|spacng>: 1, children: [spacer]}}",
    "body: {vstack: [{zstack: [{text: a, modifiers: [{<padding|paddng>: 4}]}]}]}",
    "body: {text: a, modifiers: [{padding: {<horizontal|horizontl>: 4}}]}",
    "body: {text: a, modifiers: [{opacity: <1|2>}]}",
    "body: {text: [{text: a, font: {size: 9, <weight|wieght>: bold}}]}",
    "body: {circle: {stroke: {style: red, <lineWidth|linewidth>: 2}}}",
    "body: {circle: {fill: {<linearGradient|linearGradeint>: [red, blue]}}}",
    "body: {text: a, modifiers: [{background: {content: {linearGradient: {colors: [red], <end|ned>: top}}}}]}",
    "body: {text: a, modifiers: [{overlay: {<symbol|symbl>: star}}]}",
    "body: {text: a, modifiers: [{clipShape: <circle|circel>}]}",
    "body: {text: a, modifiers: [{transition: [opacity, {blurFade: {<radius|raduis>: 2}}]}]}",
    "body: {text: a, modifiers: [{transition: {asymmetric: {insertion: <iris|irs>, removal: opacity}}}]}",
    "body: {text: a, show: {at: 1, animation: {spring: {duration: 1, <bounce|bonce>: 0.2}}}}",
    "body: {text: a, show: {at: 1, <until|untill>: 2}}",
    "body: {text: a, modifiers: [{blur: {initial: 0, keyframes: [{linear: {to: 1, <duration|duraton>: 1}}]}}]}",
    "body: {sequence: [{view: spacer, duration: 1, <transition|transiton>: iris}]}",
    "body: {sequence: [{forEach: {in: [1], duration: 1, view: {<color|colour>: red}}}]}",
    "body: spacer\nstate: {a: 1}\ntimeline: [{at: 1, set: {a: 2}, animation: <bouncy|bounsy>}]",
    "body: spacer\nparams: {a: {type: number, default: 1, <range|rnage>: [0, 1]}}",
    "body: spacer\neffects: {mine: {modifiers: [{shadow: {radius: 1, <color|colr>: red}}]}}",
    card + "body: {card: {tint: blue}, <id|di>: a}",
    card + "body: {card: {}, modifiers: [<clipped|cliped>]}",
    card + "body: {hstack: {children: [card], <alignment|alignmnt>: top}}",
    "body: spacer\ncomponents: {text: {params: {size: 1}, body: spacer}}\n<fonts|font>: []",
  ]

  private static let unusual: [String] = [
    "components: {text: {params: {size: 1}, body: spacer}}\nbody: {text: {size: 2}}",
    "effects: {mine: {params: {a: 1}, modifiers: []}}\nbody: {text: 1.10, modifiers: [mine, {mine: {a: 2}}, {clipped: }]}",
    "transitions: {mine: {modifiers: []}}\nbody: {text: No, modifiers: [{transition: {mine: {animation: smooth}}}]}",
    "animations: {mine: bouncy}\nbody: {text: a, show: {at: 1, animation: {mine: {delay: 1}}}}",
    "state: {a: true}\nbody: {vstack: {alignment: leading if a else center, spacing: 2 * 3, children: spacer}}",
    "body: {text: a, if: true, else: [spacer], id: 1, let: {b: 1}, show: {until: 1}, modifiers: [{offset: [1, b]}]}",
    "body: {text: a, modifiers: [{background: {initial: red, keyframes: [{move: blue}]}}, {overlay: material}]}",
  ]

  @Test func acceptsEverySceneThatWeShip() throws {
    let folder = try Scratch()
    let shipped = try FileManager.default.subpathsOfDirectory(atPath: projectFolder.path + "/Scenes")
      .filter { $0.hasSuffix(".yaml") }.map { projectFolder.path + "/Scenes/" + $0 }
    let templates = try Template.allCases.map { try $0.create(named: folder.path($0.rawValue))[0] }
    let files = try (shipped + templates).map { try String(contentsOfFile: $0, encoding: .utf8) }
    let examples = Declaration.Kind.allCases.flatMap(ExampleScenes.declarations).map(ExampleScenes.source)
    #expect(!shipped.isEmpty)
    try expect(files + examples, areValid: true)
  }

  @Test func agreesWithTheCheckerOnSlips() throws {
    func scenes(wrong: Bool) -> [String] {
      Self.slips.map { Self.canvas + $0.replacing(/<(\w+)\|(\w+)>/) { wrong ? $0.2 : $0.1 } }
    }
    let (right, wrong) = (scenes(wrong: false) + Self.unusual.map { Self.canvas + $0 }, scenes(wrong: true))
    for scene in right + wrong {
      let loaded = try onDeepStack { try CompiledScene.load(SourceFile(path: "scene.yaml", text: scene)) }
      #expect((loaded.compiled != nil) == right.contains(scene), "\(scene) \(loaded.diagnostics.map(\.message))")
    }
    try expect(right + ["import: parts.yaml\nbody: {theirs: {a: 1}, modifiers: [theirsToo]}"], areValid: true)
    try expect(wrong + ["canvas: {width: 9, height: 9, fsp: 30}"], areValid: false)
  }

  private func expect(_ scenes: [String], areValid: Bool) throws {
    let folder = try Scratch()
    let (python, output) = (Process(), Pipe())
    // Debian's modules are installed for its own Python.
    python.executableURL = URL(filePath: "/usr/bin/python3")
    python.arguments =
      [projectFolder.path + "/Tests/DocsTests/validate.py", try folder.write("schema.json", sceneSchema().text)]
      + (try scenes.enumerated().map { try folder.write("\($0.offset).yaml", $0.element) })
    python.standardOutput = output
    try python.run()
    let errors = try JSONDecoder().decode([String?].self, from: output.fileHandleForReading.readDataToEndOfFile())
    #expect(errors.count == scenes.count)
    for (scene, error) in zip(scenes, errors) { #expect((error == nil) == areValid, "\(scene.prefix(400))") }
  }
}

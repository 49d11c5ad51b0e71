import FlipbookCore
import Foundation

func lines(_ count: Int, _ line: (Int) -> String) -> String { (0..<count).map { line($0) + "\n" }.joined() }

func nest(_ core: String, in open: String, _ close: String, times: Int) -> String {
  String(repeating: open, count: times) + core + String(repeating: close, count: times)
}

/// Scenes that pass a limit, with their files.
struct Excess {
  let folder: Scratch

  private let long: String = "params: {long: \(String(repeating: "a", count: 100_000))}\n"

  /// One for each way to get there. The limits that have none here name the suite that passes them.
  func scenes(passing limit: Limit) throws -> [String] {
    let over = limit.most + 1
    switch limit {
    case .sourceBytes:
      let aliases = lines(9) { "  a\($0 + 1): &a\($0 + 1) [*a\($0), *a\($0)]" }
      return [
        "import: \(try hollowFile("big.yaml", size: over))",
        "params:\n  a0: &a0 \(String(repeating: "a", count: 100_000))\n" + aliases,
      ]
    case .nodes: return ["params:\n  a0: &a0 [1]\n" + lines(40) { "  a\($0 + 1): &a\($0 + 1) [*a\($0), *a\($0)]" }]
    case .nesting: return ["body: " + nest("spacer", in: "{vstack: [", "]}", times: 5000)]
    case .importDepth:
      for level in 0..<over { try folder.write("\(level).yaml", "import: \(level + 1).yaml") }
      return ["body: spacer\nimport: \(folder.path("0.yaml"))"]
    case .errors: return ["body:\n" + lines(over + 1) { _ in "- {}" }, lines(over + 1) { _ in "a: 1" }]
    case .dataBytes: return ["body: spacer\nparams: {rows: {file: \(try hollowFile("big.csv", size: over))}}"]
    case .rows:
      let table = try folder.write("long.csv", "a\n" + String(repeating: "1\n", count: over))
      return ["body: spacer\nparams: {rows: {file: \(table)}}"]
    case .expressionDepth: return ["body: " + probe(nest("1", in: "(", ")", times: 5000))]
    case .nameDepth: return ["body:\n  text: a\n  let:\n    n0: time\n" + lines(2100) { "    n\($0 + 1): n\($0) + 1" }]
    case .definitionDepth:
      return ["body: c0\ncomponents:\n  c300: {body: spacer}\n" + lines(300) { "  c\($0): {body: c\($0 + 1)}" }]
    case .checkingDepth: return ["body: spacer\nparams:\n  p3000: 1\n" + lines(3000) { "  p\($0): ${p\($0 + 1)}" }]
    case .expandedParts:
      let effects = lines(40) { "  e\($0): {modifiers: [e\($0 + 1), e\($0 + 1)]}" }
      return ["body: {color: red, modifiers: [e0]}\neffects:\n  e40: {modifiers: []}\n" + effects]
    case .steps:
      let comparison = "[i for i in range(1e4) if (long if i >= 0 else '') == long]"
      return [
        long + "body: " + probe("count(\(comparison))"),
        long + lines(1100) { $0 == 0 ? "body:" : "- {spacer: {}, if: long != long}" },
        long + "body: {forEach: {in: range(1e4), view: {spacer: {}, if: \"(long if item >= 0 else '') != long\"}}}",
      ]
    case .listItems: return ["body: " + probe("count(range(1e12))")]
    case .textBytes:
      return [
        "body: spacer\nparams:\n  t0: ab\n" + lines(40) { "  t\($0 + 1): ${t\($0)}${t\($0)}" },
        long + "body: [{text: a}, {text: [" + String(repeating: "{text: '${long}'}, ", count: 11) + "]}]",
      ]
    case .valueParts: return [long + "body: " + probe("[long for i in range(1e5)]")]
    case .valueDepth: return ["body: spacer\nparams:\n  p0: 1\n" + lines(300) { "  p\($0 + 1): ['${p\($0)}']" }]
    case .views: return ["body: " + nest("spacer", in: "{forEach: {in: range(1000), view: ", "}}", times: 4)]
    case .modifiers:
      return [
        "body: {forEach: {in: range(1000), view: spacer}, modifiers: [\(nest("", in: "hidden, ", "", times: 501))]}"
      ]
    case .viewDepth:
      let parts = lines(6) { "  c\($0): {body: \(nest("c\($0 + 1)", in: "{zstack: [", "]}", times: 100))}" }
      return ["body: c0\ncomponents:\n  c6: {body: spacer}\n" + parts]
    case .modifierDepth: return ["body: {color: red, modifiers: [\(nest("", in: "hidden, ", "", times: over))]}"]
    case .measurements:
      let stacks = (0..<60).reduce("{color: red}") { inner, level in
        "{\(level % 2 == 0 ? "h" : "v")stack: [{color: red}, \(inner)], modifiers: [{aspectRatio: 1 + \(level) / 37}]}"
      }
      return ["canvas: {width: 1920, height: 1080}\nbody: " + stacks]
    case .frames: return ["body: {text: a, show: {at: 1e9}}"]
    case .soundHours:
      try folder.writeSound("hum.au", samples: [UInt8](repeating: 9, count: 800))
      let track = "audio: {file: '\(folder.path("hum.au"))', loop: true}"
      return ["canvas: {width: 9, height: 9, fps: 0.001, duration: 1e6}\nbody: spacer\n" + track]
    case .events:
      return [
        "body: "
          + nest("{spacer: {}, if: false, show: {at: 1}}", in: "{forEach: {in: range(99), view: ", "}}", times: 4)
      ]
    case .changesInFlight:
      let entry = "{forEach: {in: range(1e4), at: item / 1e4, set: {n: item}, animation: {linear: 10}}}"
      return ["state: {n: 0}\ntimeline: [\(entry)]\nbody: {color: red, modifiers: [{opacity: n / 1e4}]}"]
    case .canvasSide: return ["canvas: {width: 10000, height: 10, scale: 2}\nbody: spacer"]
    case .dashes:
      let ring = { (dash: Double) in "{circle: {stroke: {style: red, dash: [\(dash)]}}}" }
      return ["body: \(ring(1e-5))", "body: [\(ring(0.003)), \(ring(0.000162))]"]
    case .particles: return ["body: {emitter: {particle: circle, rate: 1e6, lifetime: 2s}}"]
    case .layerBytes:
      return [
        "canvas: {width: 3840, height: 2160}\nbody: {forEach: {in: range(100), view: {circle: red, modifiers: [{blur: 1}]}}}"
      ]
    case .shaderLayerPixels: return ["body: {circle: red, modifiers: [{vanishEffect: 0.5}, {scaleEffect: 50}]}"]
    case .shaderTokens:
      return [try shader("x = \(nest("x", in: "D(", ")", times: 40));", after: "#define G(a) a##a\n#define D(a) G(a)")]
    case .shaderDepth:
      return [try shader("x = M300;", after: "#define M0 x\n" + lines(300) { "#define M\($0 + 1) M\($0)" })]
    case .shaderNesting: return [try shader("x = \(nest("x", in: "(", ")", times: 2000));")]
    case .shaderOperations:
      let calls = lines(14) { "float4 f\($0 + 1)(float4 x) { return f\($0)(f\($0)(x)); }" }
      return [try shader("x = f14(x).x;", after: "float4 f0(float4 x) { return sin(x); }\n" + calls)]
    case .shaderTypeSize: return [try shader("float a[\(over)]; x = a[int(x)];")]
    case .shaderWrittenNumbers: return [try shader("float a[\(over)]; a[int(x)] = 1; x = a[1];")]
    case .loopIterations: return [try shader("while (x >= 0) x = fract(x);")]
    case .passes:
      let file = try folder.write("passes.metal", "")
      return ["body: {pipeline: {shader: \(file), passes: [\(nest("", in: "{}, ", "", times: over))]}}"]
    case .formulaBytes: return ["body: {math: \(String(repeating: "x", count: over))}"]
    case .vectorLayers:
      let levels = (1...8).map {
        "<g id='g\($0)'>" + String(repeating: "<use href='#g\($0 - 1)'/>", count: 10) + "</g>"
      }
      let outline = "M0 0" + String(repeating: "h1", count: 16_000)
      return [
        "body: {image: \(try folder.write("many.svg", "<svg><path id='g0' d='\(outline)'/>\(levels.joined())</svg>"))}"
      ]
    case .diagramParts: return ["body: {diagram: {nodes: range(\(over))}}"]
    // It would hold up every other test of code and equations.
    case .readingSeconds: return []
    // Below, as ranges and as an error of a subtitle file.
    case .frameRate, .blurSamples, .cuesAtOnce: return []
    case .dataValues:
      let row = "[" + String(repeating: "true,", count: 999) + "true]\n"
      return [
        "body: spacer\nparams: {rows: {file: \(try folder.write("a.jsonl", String(repeating: row, count: over / 1000)))}}"
      ]
    // The tests of workbooks, images, path data and pipelines.
    case .workbookBytes, .imageSide, .imagePixels, .pathSegments, .vertices: return []
    case .textureSide:
      let image = try folder.write("wide.svg", "<svg xmlns='http://www.w3.org/2000/svg' width='\(over)' height='1'/>")
      let file = try folder.write(
        "copy.metal",
        """
        #include <metal_stdlib>
        using namespace metal;
        kernel void copy(texture2d<float> source, texture2d<float, access::write> target,
                         uint2 place [[thread_position_in_grid]]) { target.write(source.read(place), place); }
        """)
      return ["body: {pipeline: {shader: \(file), kernel: copy, args: {source: {image: \(image)}}}}"]
    }
  }

  private func hollowFile(_ name: String, size: Int) throws -> String {
    let file = try FileHandle(forWritingTo: URL(fileURLWithPath: folder.write(name, "")))
    try file.truncate(atOffset: UInt64(size))
    try file.close()
    return folder.path(name)
  }

  private func shader(_ statements: String, after definitions: String = "") throws -> String {
    let file = try folder.write(
      "excess.metal",
      """
      #include <metal_stdlib>
      using namespace metal;
      \(definitions)
      [[stitchable]] half4 shade(float2 p, half4 color) { float x = p.x; \(statements) return half4(x); }
      """)
    return "body: {color: red, modifiers: [{colorEffect: \(file)}]}"
  }
}

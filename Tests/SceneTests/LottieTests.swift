import FlipbookCore
import Foundation
import Testing

private let red = "{'ty': 'fl', 'c': {'k': [1, 0, 0]}}"
private func square(_ x: Int = 50, side: Int = 40) -> String {
  "{'ty': 'rc', 'p': {'k': [\(x), 50]}, 's': {'k': [\(side), \(side)]}}"
}
private func layer(_ shapes: String, _ keys: String = "") -> String {
  "{'ty': 4, 'nm': 'Box', \(keys) 'shapes': [\(shapes)]}"
}
private func mask(_ mode: String, _ left: Int, _ right: Int, _ keys: String = "") -> String {
  "{'mode': '\(mode)', \(keys) 'pt': {'k': {'c': true, 'v': [[\(left), 40], [\(right), 40], [\(right), 60], [\(left), 60]]}}}"
}
/// Its left edge goes from 0 to 80 in the file's two seconds.
private let mover = layer(
  square(10, side: 20) + "," + red, "'ks': {'p': {'k': [{'t': 10, 's': [0, 0]}, {'t': 30, 's': [80, 0]}]}},")

struct LottieTests {
  private func stage(_ layers: String, keys: String = "", top: String = "", rest: String = "") throws -> FileStage {
    let text = "{'fr': 10, 'ip': 10, 'op': 30, 'w': 100, 'h': 100, \(top) 'layers': [\(layers)]}"
    return try FileStage("lottie", text.replacing("'", with: "\""), keys: keys, rest: rest)
  }

  @Test(arguments: [
    ("", 0.25, 10.0), ("", 5, 80), ("at: 1, speed: 2", 1.5, 40), ("loop: true", 4.5, 20), ("trim: [1, 1.5]", 3, 60),
    ("progress: 0.75", 0, 60),
    ("marker: late", 0.25, 50), ("marker: late, loop: true", 0.75, 50), ("marker: still", 3, 20),
  ])
  func playsAsAClipDoes(keys: String, time: Double, left: Double) throws {
    let markers = "'markers': [{'cm': 'late', 'tm': 20, 'dr': 5}, {'cm': 'still', 'tm': 15}],"
    #expect(try stage(mover, keys: keys, top: markers).frame(at: time).redBounds.numbers == [left, 40, 20, 20])
  }

  @Test(arguments: [
    ("", 2.0), ("at: 1, speed: 4", 1.5), ("trim: [0.5, 1]", 0.5), ("loop: true", nil), ("progress: 1", nil),
  ])
  func aSlideLastsUntilItEnds(keys: String, length: Double?) throws {
    let scratch = try stage(mover).scratch
    let source = """
      canvas: {width: 100, height: 100}
      body: {sequence: [{view: {lottie: {file: a, \(keys)}}}]}
      """
    guard let length else {
      return #expect(try firstError(in: source, path: scratch.path("scene.yaml")).message.contains("`duration`"))
    }
    #expect(
      try Stage(source: source, path: scratch.path("scene.yaml")).compiled.evaluator.sceneContext.scene.schedule
        .slidesEnd?.value == length)
  }

  @Test(arguments: [
    ("{geometryReader: {lottie: {file: a, scale: proxy.width / 100}}}", 2.0),
    ("{lottie: {file: a, speed: 2 / duration}}", 0.5),
    ("{lottie: {file: a, marker: '${name}'}, if: name != ''}", 0.5), ("{lottie: a, if: name != ''}", 0.5),
  ])
  func onlyItsOwnTimingLengthensASlide(view: String, length: Double) throws {
    let scratch = try stage(mover).scratch
    let source = """
      canvas: {width: 100, height: 100}
      state: {name: ''}
      body: {sequence: [{view: {zstack: [{lottie: {file: a, speed: 4}}, \(view)]}}]}
      """
    let schedule = try Stage(source: source, path: scratch.path("scene.yaml")).compiled.evaluator.sceneContext.scene
      .schedule
    #expect(schedule.slidesEnd?.value == length)
  }

  @Test(arguments: [
    (layer("\(square(30)), \(square()), {'ty': 'mm', 'mm': 3}, \(red)"), [10.0, 30, 20, 40]),
    (layer("\(square(30)), \(square()), {'ty': 'mm', 'mm': 4}, \(red)"), [30, 30, 20, 40]),
    (layer("\(square()), {'ty': 'op', 'a': {'k': 7}, 'lj': 1}, \(red)"), [23, 23, 54, 54]),
    (
      layer("\(square(10, side: 10)), \(red), {'ty': 'rp', 'c': {'k': 3}, 'o': {'k': 1}, 'tr': {'p': {'k': [20, 0]}}}"),
      [25, 45, 50, 10]
    ),
    (
      layer(
        "\(square()), {'ty': 'st', 'c': {'k': [1, 0, 0]}, 'w': {'k': 4}, 'lc': 1}, {'ty': 'tm', 'e': {'k': 25}, 'o': {'k': 90}}"
      ), [30, 68, 40, 4]
    ),
    (layer(square() + "," + red, "'masksProperties': [\(mask("a", 0, 60)), \(mask("s", 0, 40))],"), [40, 40, 20, 20]),
    (layer(square() + "," + red, "'masksProperties': [\(mask("a", 45, 55, "'x': {'k': 5},"))],"), [40, 35, 20, 30]),
    (layer(square(30) + "," + red, "'td': 1,") + "," + layer(square() + "," + red, "'tt': 2,"), [50, 30, 20, 40]),
    (
      "{'ty': 3, 'ind': 1, 'ks': {'s': {'k': [50, 100]}, 'o': {'k': 0}}},"
        + layer(square() + "," + red, "'parent': 1,"), [15, 30, 20, 40]
    ),
    ("{'ty': 0, 'refId': 'inner', 'st': 2, 'sr': 0.5}", [24, 40, 20, 20]),
    ("{'ty': 0, 'refId': 'inner', 'tm': {'k': 2.5}}", [60, 40, 20, 20]),
  ])
  func inkLiesWhereTheFormatPutsIt(layers: String, bounds: [Double]) throws {
    let frame = try stage(layers, top: "'assets': [{'id': 'inner', 'layers': [\(mover)]}],").frame()
    #expect(isClose(frame.redBounds.numbers, bounds, within: 0.5))
  }

  @Test(arguments: [
    (
      layer(
        square() + "," + red,
        "'ef': [{'ty': 20, 'ef': [{'v': {'k': [0, 0, 0]}}, {'v': {'k': [0, 0.6, 0]}}, {'v': {'k': 50}}]}],"),
      [127.5, 25.5, 0]
    ),
    (
      layer(square() + ", {'ty': 'fl', 'c': {'k': [0.6, 0.6, 0.6]}}", "'td': 1,") + ","
        + layer(square() + "," + red, "'tt': 3,"), [255, 102, 102]
    ),
    (
      layer(
        square()
          + ", {'ty': 'gf', 's': {'k': [0, 0]}, 'e': {'k': [101, 0]}, 'g': {'p': 2, 'k': {'k': [0, 1, 0, 0, 1, 0, 0, 1, 0, 1, 1, 0]}}}"
      ), [191, 127.5, 191]
    ),
  ])
  func coloursAreThoseOfTheFormat(layers: String, color: [Double]) throws {
    #expect(try isClose(stage(layers).frame()[50, 50], color, within: 1.6))
  }

  @Test(arguments: ["colors: {'#F00': '#00f'}", "colors: {Box: '#00f'}", "slots: {ink: '#00f'}"])
  func aColourIsOverridden(keys: String) throws {
    let slotted = layer(square() + ", {'ty': 'fl', 'c': {'sid': 'ink'}}")
    #expect(
      try stage(slotted, keys: keys, top: "'slots': {'ink': {'p': {'k': [1, 0, 0]}}},").frame()[50, 50] == [0, 0, 255])
  }

  @Test(arguments: ["slots: {ink: 5}", "slots: {fade: blue}", "slots: {fade: [1, 2]}"])
  func aSlotRefusesAnotherKindOfValue(keys: String) throws {
    let slotted = layer(
      square() + ", {'ty': 'fl', 'c': {'sid': 'ink', 'k': [1, 0, 0]}, 'o': {'sid': 'fade', 'k': 100}}")
    #expect(try stage(slotted, keys: "slots: {fade: 100}").frame()[50, 50] == [255, 0, 0])
    #expect(throws: (any Error).self) { try stage(slotted, keys: keys).frame() }
  }

  @Test func aTextIsOverriddenInItsFont() throws {
    func text(_ own: String, family: String = "Inter", keys: String = "") throws -> FileStage {
      try stage(
        "{'ty': 5, 'nm': 'Name', 'ks': {'p': {'k': [50, 60]}}, 't': {'d': {'k': [{'s': {'t': '\(own)', 'f': 'f', 's': 40, 'j': 2, 'fc': [1, 0, 0]}}]}}}",
        keys: keys, top: "'fonts': {'list': [{'fName': 'f', 'fFamily': '\(family)'}]},")
    }
    let frame = try text("HH").frame()
    #expect(
      isClose(
        [frame.redBounds.center.x, frame.redBounds.maxY, frame.redBounds.height], [50, 60, 40 * 0.727], within: 1))
    #expect(
      try text("x", keys: "texts: {Name: HH}").frame() == frame && text("x", keys: "texts: {x: HH}").frame() == frame)
    #expect(try text("x", keys: "texts: {Nmae: HH}").error.hint == "did you mean `Name`?")
    #expect(try text("x", family: "Unheard").error.message.contains("`Name` needs the font `Unheard`"))
  }

  @Test(arguments: [
    ("'ks': {'r': {'k': 0, 'x': 'time'}},", "expressions"),
    ("'ef': [{'ty': 26, 'mn': 'ADBE Radial Wipe'}],", "ADBE Radial Wipe"),
    ("'ks': {'rx': {'k': 20}},", "3D"),
  ])
  func whatIsNotDrawnNamesItsLayerAndCanBeWaived(keys: String, feature: String) throws {
    let layers = layer(square() + "," + red, keys)
    let error = try stage(layers).error
    #expect(error.rule == "undrawn-feature" && error.message.contains("`Box`") && error.hint?.contains(feature) == true)
    for name in [feature, "Box"] {
      #expect(try stage(layers, keys: "ignoring: [\(name)]").frame()[50, 50] == [255, 0, 0])
    }
  }

  @Test(arguments: [
    ("{'id': 'a', 'layers': [{'ty': 0, 'refId': 'a'}]}", 0, "holds itself"),
    ("{'id': 'a', 'u': 'http://localhost/', 'p': 'a.png'}", 2, "nothing is fetched"),
    (
      "{'id': 'a', 'layers': [{'ty': 4, 'shapes': [\(square()), {'ty': 'rp', 'c': {'k': 1e9}}]}]}", 0,
      "2,000,000 layers"
    ),
  ])
  func aFileThatCannotEndOrLeadsElsewhereIsRefused(asset: String, kind: Int, words: String) throws {
    #expect(try stage("{'ty': \(kind), 'refId': 'a'}", top: "'assets': [\(asset)],").error.message.contains(words))
  }

  @Test func anArchivePlaysAsItsAnimationDoes() throws {
    let own = try stage(mover)
    let plain = try own.frame(at: 1)
    let pack = """
      import sys, zipfile
      text = open(sys.argv[1]).read()
      with zipfile.ZipFile(sys.argv[1], "w", zipfile.ZIP_DEFLATED) as archive:
          archive.writestr("manifest.json", '{"animations": [{"id": "Main"}]}')
          archive.writestr("a/Main.json", text)
      """
    try Process.run(URL(filePath: "/usr/bin/env"), arguments: ["python3", "-c", pack, own.scratch.path("a")])
      .waitUntilExit()
    #expect(
      try Data(contentsOf: URL(filePath: own.scratch.path("a"))).starts(with: "PK".utf8) && own.frame(at: 1) == plain)
  }
}

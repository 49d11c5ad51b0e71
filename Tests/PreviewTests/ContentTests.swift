import FlipbookCore
import FlipbookDriver
import FlipbookOutput
import FlipbookPlatform
import FlipbookScene
import Foundation
import Testing

@Suite struct ContentTests {
  @Test func framesAreThoseOfRender() throws {
    let served = try Served(
      """
      canvas: {width: 40, height: 20, duration: 1s, background: clear}
      params: {tint: red}
      body:
        circle: {fill: tint}
        show: {at: 0.1s, animation: {linear: 0.8s}}
        modifiers: [{transition: scale}, {frame: {width: 16, height: 16}}]
      """)
    var pictures: Set<[UInt8]> = []
    for (scale, reduceMotion) in [(1, false), (1, true), (3, false)] {
      var options = SceneOptions()
      (options.overrides, options.scale, options.reduceMotion) = (["tint": "#00f"], Double(scale), reduceMotion)
      let frame = try onDeepStack {
        try CompiledScene.load(served.files.path("scene.yaml"), options: options).compiled?.frame(
          at: Fraction(1, over: 2))
      }
      let query =
        "frame=15&width=\(40 * scale)&height=\(20 * scale)&set.tint=%2300f&reduceMotion=\(reduceMotion ? 1 : 0)"
      #expect(try served.png(query) == frame.map(encodePNG))
      pictures.insert(try served.png(query))
    }
    #expect(pictures.count == 3)
  }

  @Test func paramsReadBackAsTheyAreShown() throws {
    let served = try Served(
      """
      canvas: {width: 8, height: 8}
      params:
        count: {default: 3, range: [1, 9], doc: How many}
        hold: 500ms
        lean: {type: angle, default: 0.25turn}
        flag: true
        title: 'a "b": [c]'
        tint: {type: color, default: "#ff000080"}
        spot: {type: point, default: [1, 2]}
        side: {options: [left, right], default: right}
        rows: [{name: "a, b", id: "007", n: 2}, {n: 3}]
      body: {color: red}
      """)
    func params(_ query: String) throws -> [Served.Object] {
      try #require(try served.compiled(query)["params"] as? [Served.Object])
    }
    let shown = try params("")
    let values = shown.compactMap { $0["value"] as? String }
    #expect(
      shown.map { $0["type"] as? String }
        == ["number", "time", "angle", "bool", "string", "color", "point", "choice", "data"])
    #expect(
      values == [
        "3", "0.5", "90", "true", "a \"b\": [c]", "#ff000080", "[1, 2]", "right",
        "[{name: \"a, b\", id: \"007\", n: 2},\n {n: 3}]",
      ])
    #expect(shown[0]["range"] as? [Int] == [1, 9] && shown[0]["doc"] as? String == "How many")
    #expect(shown[7]["options"] as? [String] == ["left", "right"])

    let query = zip(shown, values).map {
      "set.\($0["name"] ?? "")=\($1.addingPercentEncoding(withAllowedCharacters: .alphanumerics) ?? "")"
    }.joined(separator: "&")
    #expect(try served.problems(query).filter { $0["severity"] as? String == "error" }.isEmpty)
    #expect(try params(query).compactMap { $0["value"] as? String } == values)
    #expect(try served.problems("set.count=10").first?["rule"] as? String == "bad-option")
  }

  @Test func marksEventsAndOuterSlides() throws {
    let compiled = try Served(
      """
      canvas: {width: 8, height: 8}
      body:
        sequence:
          animation: {linear: 0.125s}
          slides:
            - {duration: 1s, view: {color: red, show: {at: 0.25s, animation: {linear: 0.5s}}}}
            - {duration: 2s, view: {sequence: {animation: none, slides: [{duration: 1s, view: {color: blue}}]}}}
      """
    ).compiled()
    #expect(compiled["slides"] as? [[String: Double]] == [["start": 0, "end": 1], ["start": 1, "end": 3]])
    let events = try #require(compiled["events"] as? [Served.Object])
    #expect(events.map { [$0["start"] as? Double, $0["end"] as? Double] } == [[0.25, 0.75], [1, 1.125]])
    #expect(events.map { $0["place"] as? String } == ["scene.yaml:6", "scene.yaml:7"])
  }

  @Test func boxesFollowScalingAndRotation() throws {
    let served = try Served(
      """
      canvas: {width: 100, height: 100, scale: 2}
      body:
        color: red
        modifiers: [{frame: {width: 40, height: 20}}, {scaleEffect: 0.5}, {rotationEffect: 90}]
      """)
    let layout = try served.object("/boxes?frame=0")
    let boxes = try #require(layout["boxes"] as? [Served.Object])
    #expect(boxes.map { $0["name"] as? String } == ["rotationEffect", "scaleEffect", "frame", "color"])
    #expect(boxes.map { $0["parent"] as? Int } == [nil, 0, 1, 2])
    // 40 × 20 pixels about the middle, whose top left corner a quarter turn takes to the top right.
    #expect(boxes.last?["corners"] as? [[Double]] == [[110, 80], [110, 120], [90, 120], [90, 80]])
    let place = try #require(boxes.last?["place"] as? Int)
    #expect((layout["places"] as? [Served.Object])?[place]["line"] as? Int == 3)
  }
}

import FlipbookCore
import Foundation
import Testing

@Suite struct TextDecorationTests {
  @Test(arguments: ["default", "serif", "monospaced"], ["underline", "strikethrough"])
  func aLineOnlyAddsInk(design: String, line: String) throws {
    let frames = try ["", line].map {
      try Stage("{text: gyp Oe, modifiers: [{font: {size: 44, design: \(design)}}, \($0)]}").frame()
    }
    #expect(zip(frames[0].darkness, frames[1].darkness).allSatisfy { $0 <= $1 + 0.1 })
    #expect(frames[1].ink.area > frames[0].ink.area + 100)
  }

  @Test func spansComeFromData() throws {
    let looped = "{text: [{forEach: {in: [red, blue], text: '${item} ', foregroundStyle: item}}]}"
    let written = "{text: [{text: 'red ', foregroundStyle: red}, {text: 'blue ', foregroundStyle: blue}]}"
    #expect(try Stage(looped).frame() == Stage(written).frame())
  }

  @Test func textOnACircleStandsOnIt() throws {
    let ring = "{textOnPath: {text: HHHHHHHHHHHH}, modifiers: [{font: {size: 20}}, {padding: 40}]}"
    let frame = try Stage(ring, height: 200).frame()
    let radii = frame.darkness.enumerated().filter { $0.element > 0.5 }
      .map { hypot(Double($0.offset % 200) - 99.5, Double($0.offset / 200) - 99.5) }
    // Inter's capitals are 0.727 em high.
    #expect(isClose([radii.min() ?? 0, radii.max() ?? 0], [60, 60 + 0.727 * 20], within: 1))
  }
}

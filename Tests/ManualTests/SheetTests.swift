import FlipbookCore
import FlipbookDriver
import FlipbookPlatform
import Testing

@testable import FlipbookStudio

private func compiled(canvas: String, body: String) throws -> CompiledScene {
  let file = SourceFile(path: "scene.yaml", text: "canvas: {\(canvas)}\nbody: \(body)")
  return try #require(try onDeepStack { try CompiledScene.load(file) }.compiled)
}

extension Frame {
  fileprivate subscript(point: Point) -> [Int] {
    pixels[((Int(point.y) * width + Int(point.x)) * 4)...].prefix(4).map(Int.init)
  }
}

struct SheetTests {
  @Test(arguments: [(160, 90), (90, 160), (4000, 1), (1, 4000)])
  func eachCellShowsItsTime(width: Int, height: Int) throws {
    let ramp = try compiled(
      canvas: "width: \(width), height: \(height), fps: 10, duration: 1.1", body: "{color: 'rgb(time, 0, 1)'}")
    let times = ContactSheet.times(in: ramp, count: 6)
    #expect(times == (0...5).map { Fraction($0, over: 5) })
    let sheet = try ContactSheet(ramp, times: times, columns: nil)
    let frame = try onDeepStack { try sheet.frame(title: "ramp") }
    #expect((0...5).map { frame[sheet.rect(ofCell: $0).center] } == (0...5).map { [51 * $0, 0, 255, 255] })
    let cell = sheet.rect(ofCell: 5)
    #expect(abs(cell.width * Double(height) - cell.height * Double(width)) <= Double(max(width, height)))
  }

  @Test func transparencyShowsChequers() throws {
    let veil = try compiled(canvas: "width: 160, height: 90, background: clear", body: "{color: white.opacity(0.5)}")
    let times = ContactSheet.times(in: veil, count: 12)
    #expect(times == [.zero])
    let sheet = try ContactSheet(veil, times: times, columns: 3)
    let (frame, corner) = (try onDeepStack { try sheet.frame(title: "") }, sheet.rect(ofCell: 0).origin)
    for (x, grey) in [(6.0, 0x74), (18, 0x62)] {
      #expect(abs(frame[corner + Point(x: x, y: 6)][0] - (255 + grey) / 2) <= 1)
    }
  }

  @Test func whatCannotBeDrawnIsRefused() throws {
    let short = try compiled(canvas: "width: 90, height: 160, duration: 2", body: "spacer")
    #expect(throws: UsageError.self) { try ContactSheet(short, times: [Fraction(3)], columns: nil) }
    #expect(throws: UsageError.self) {
      try ContactSheet(short, times: ContactSheet.times(in: short, count: 60), columns: 1)
    }
  }
}

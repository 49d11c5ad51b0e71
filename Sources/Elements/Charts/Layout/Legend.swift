import FlipbookCore
import FlipbookExpression

/// What the colours of a chart or a map stand for.
struct Legend {
  struct Entry: Sendable {
    let name: String
    let color: Color
  }

  private(set) var decorations: [Decoration] = []
  private(set) var height: Double = 0

  /// Rows of names from the top left of the room. Those beyond a quarter of its height are only counted.
  init(_ entries: [Entry], in room: Rect, em: Double, labels: LabelMaker) throws {
    var pen = room.origin
    for (place, entry) in entries.enumerated() {
      let text = try labels.text(entry.name, size: 0.88 * em, width: max(0, room.width - 4 * em))
      let isLastRow = pen.y + 2.8 * em > room.minY + room.height / 4
      if pen.x > room.minX,
        pen.x + em + text.size.width + (isLastRow && place < entries.count - 1 ? 3 * em : 0) > room.maxX
      {
        guard !isLastRow else {
          let rest = try labels.text("+\(entries.count - place)", size: 0.88 * em)
          decorations.append(
            labels.decoration(
              "legend", rest, at: pen + Point(x: 0, y: 0.6 * em), anchor: Point(x: 0, y: 0.5), opacity: LabelMaker.quiet
            ))
          break
        }
        pen = Point(x: room.minX, y: pen.y + 1.4 * em)
      }
      let swatch = Rect(x: pen.x, y: pen.y + 0.25 * em, width: 0.7 * em, height: 0.7 * em)
      decorations.append(
        Decoration(key: Digest().adding("swatch").adding(entry.name), rect: swatch, look: .swatch(entry.color)))
      decorations.append(
        labels.decoration("legend", text, at: Point(x: pen.x + em, y: swatch.center.y), anchor: Point(x: 0, y: 0.5)))
      pen.x += 2.1 * em + text.size.width
      height = pen.y + 1.4 * em - room.minY
    }
  }

  /// A bar of colours with round numbers beneath it.
  init(_ ramp: ColorRamp, spelling: NumberSpelling, in room: Rect, em: Double, labels: LabelMaker) throws {
    let bar = Rect(x: room.minX, y: room.minY, width: min(room.width, 12 * em), height: 0.5 * em)
    decorations = [
      Decoration(
        key: Value.list(ramp.stops.map(Value.color)).hashed(into: Digest()), rect: bar, look: .ramp(ramp.stops))
    ]
    let (low, high) = (ramp.range.lowerBound, ramp.range.upperBound)
    let step = high > low ? roundStep(atLeast: (high - low) / 5) : 0
    var ticks = ramp.isLog ? [Tick](logarithmic: ramp.range, atMost: 4, spelling: spelling) : []
    if step > 0, !ramp.isLog {
      ticks = multiples(of: step, in: ramp.range).map {
        Tick(value: $0, text: spelling.tick($0, step: step, greatest: max(-low, high)))
      }
    }
    if ticks.count < 2 { ticks = [low, high].withoutRepeats.map { Tick(value: $0, text: spelling.value($0)) } }
    var placer = LabelPlacer(bounds: room)
    for tick in ticks {
      let text = try labels.text(tick.text, size: 0.78 * em)
      let foot = Rect(x: bar.minX + bar.width * ramp.share(of: tick.value), y: bar.maxY, width: 0, height: 0.2 * em)
      guard
        let rect = placer.place(
          Size(width: text.size.width + 0.4 * em, height: text.size.height), beside: foot, sides: [Point(x: 0.5, y: 1)])
      else { continue }
      decorations.append(
        Decoration(key: Digest().adding("rampTick").adding(tick.text), rect: foot, look: .gridLine, opacity: 0.5))
      decorations.append(labels.decoration("ramp", text, at: rect.center, anchor: .middle, opacity: LabelMaker.quiet))
    }
    height = 1.8 * em
  }
}

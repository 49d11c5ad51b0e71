import FlipbookCore

/// Checks every frame, but keeps them packed.
func decodeGIF(_ file: ImageFile) throws(Diagnostic) -> LoadedImage {
  let reader = try GIFReader(file)
  var frames = [AnimationFrame]()
  var plays = 1
  var control = ArraySlice<UInt8>()
  let controlLabel = 0xF9
  let applicationLabel = 0xFF
  // Some stills lack the trailer. An animation without it may have lost frames.
  var isWholeStill: Bool {
    reader.position == file.bytes.count && frames.count == 1 && frames[0].delay == 0 && plays == 1
  }
  reading: while !isWholeStill {
    let start = reader.position
    switch try reader.next() {
    case .trailer: break reading
    case .extra(controlLabel, let blocks): control = blocks.first ?? []
    case .extra(applicationLabel, let blocks)
    where blocks.count > 1 && ["NETSCAPE2.0", "ANIMEXTS1.0"].contains(blocks[0].text) && blocks[1].first == 1:
      let repeats = blocks[1].littleEndian(at: 1, size: 2)
      plays = repeats == 0 ? 0 : repeats + 1
    case .image(let image):
      frames.append(frame(image, at: start, control: control, in: file))
      control = []
    case .extra, .padding: break
    }
  }
  // Some writers state too small a screen, and browsers then go by the first frame.
  let width = max(reader.screen.width, frames.first.map { $0.x + $0.width } ?? 0)
  let height = max(reader.screen.height, frames.first.map { $0.y + $0.height } ?? 0)
  try file.checkSize(width: width, height: height)
  return try AnimatedImage.picture(of: frames, width: width, height: height, plays: plays, in: file)
}

private func frame(_ image: GIFImage, at start: Int, control: ArraySlice<UInt8>, in file: ImageFile) -> AnimationFrame {
  let clearIndex = control.byte(at: 0) & 1 == 0 ? nil : control.byte(at: 3)
  let disposal = control.byte(at: 0) >> 2 & 7
  return AnimationFrame(
    x: image.x, y: image.y, width: image.width, height: image.height,
    delay: Double(control.littleEndian(at: 1, size: 2)) / 100, blends: clearIndex != nil,
    disposal: disposal == 2 ? .clear : disposal == 3 || disposal == 4 ? .restore : .keep
  ) { () throws(Diagnostic) in
    guard case .image(let again) = try GIFReader(file, from: start).next() else { throw file.damage("a frame is lost") }
    return again.pixels(clearIndex: clearIndex)
  }
}

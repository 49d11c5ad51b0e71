import FlipbookCore

/// libpng reads no animations, so each frame is handed to it as a file of its own.
func decodeAPNG(_ file: ImageFile, _ chunks: PNGChunks, profile: (any ColorTransform)?, orientation: Orientation)
  throws(Diagnostic) -> LoadedImage
{
  try chunks.verify(in: file)
  let header = chunks["IHDR"] ?? []
  let animation = chunks["acTL"] ?? []
  let colorChunks = chunks.colorChunks
  let width = header.bigEndian(at: 0, size: 4)
  let height = header.bigEndian(at: 4, size: 4)
  try file.checkSize(width: width, height: height)
  // Image data before the first `fcTL` is a stand-in for readers that cannot animate.
  var steps: [(control: ArraySlice<UInt8>, data: [PNGChunks.Chunk])] = []
  for (name, body) in chunks.all {
    if name == "fcTL" { steps.append((body, [])) }
    if name == "IDAT" || name == "fdAT", !steps.isEmpty {
      steps[steps.count - 1].data.append(("IDAT", body.dropFirst(name == "fdAT" ? 4 : 0)))
    }
  }
  guard chunks["IEND"] != nil, steps.count == animation.bigEndian(at: 0, size: 4) else {
    throw file.damage("frames are missing")
  }
  var frames: [AnimationFrame] = []
  for (control, data) in steps {
    func number(at offset: Int, size: Int = 4) -> Int { control.bigEndian(at: offset, size: size) }
    guard control.count == 26, !data.isEmpty, number(at: 4) + number(at: 12) <= width,
      number(at: 8) + number(at: 16) <= height
    else { throw file.damage("frame \(frames.count + 1) is malformed") }
    let ownHeader: PNGChunks.Chunk = ("IHDR", control.part(at: 4, count: 8) + header.dropFirst(8))
    let parts = [ownHeader] + colorChunks + data
    let ticks = number(at: 20, size: 2)
    let rate = number(at: 22, size: 2)
    let disposal = control.byte(at: 24)
    frames.append(
      AnimationFrame(
        x: number(at: 12), y: number(at: 16), width: number(at: 4), height: number(at: 8),
        delay: Double(ticks) / Double(rate == 0 ? 100 : rate), blends: control.byte(at: 25) == 1,
        disposal: disposal == 1 ? .clear : disposal == 2 ? .restore : .keep
      ) { () throws(Diagnostic) in try pixels(ofPNG: PNGChunks.file(of: parts), profile: profile, in: file) })
  }
  return try AnimatedImage.picture(
    of: frames, width: width, height: height, plays: animation.bigEndian(at: 4, size: 4), orientation: orientation,
    in: file)
}

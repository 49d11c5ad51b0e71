import FlipbookRaster

extension DisplayList {
  /// A wide, low band crosses a turned image in a sliver, and uses only a part of each line of memory that it loads.
  /// So pieces that are mostly such images are cut into slices, which are narrow enough to be painted in tall bands.
  func squaring(_ pieces: [PixelRect]) -> [PixelRect] {
    var turned: [Draw] = []
    collectTurnedImages(in: draws, into: &turned)
    guard !turned.isEmpty else { return pieces }
    return pieces.flatMap { piece in
      func effort(of draws: [Draw]) -> Int { draws.reduce(0) { $0 + $1.effort(in: piece) } }
      return effort(of: turned) * 2 > effort(of: draws) ? piece.slices(width: 256) : [piece]
    }
  }

  /// Not those that are reduced: they wait for arithmetic rather than memory, and are slower in slices.
  private func collectTurnedImages(in draws: [Draw], into turned: inout [Draw]) {
    for index in draws.indices {
      if case .fill(let fill) = draws[index].operation {
        guard case .image(_, let map) = fill.ink, let affine = map.affine, abs(affine.b) > 0.05 else { continue }
        if Footprint(affine).isOneTap { turned.append(draws[index]) }
      } else if let parts = draws[index].operation.parts {
        collectTurnedImages(in: parts.content, into: &turned)
      }
    }
  }
}

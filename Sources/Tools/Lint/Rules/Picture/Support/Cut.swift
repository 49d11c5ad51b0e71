import FlipbookCore

/// Text that lies partly or wholly outside some rectangle for longer than a motion would explain.
struct Cut {
  let sighting: Sighting
  let side: String
  let length: Double

  /// `window` is the rectangle, or `nil` in frames where a cut is another rule's matter.
  init?(of track: Track, in footage: Footage, window: (Spot) -> Rect?) {
    func isCut(_ sighting: Sighting) -> Bool {
      let spot = sighting.spot
      guard spot.fontSize > 0, !spot.isInMask, !footage.isOrnament(spot), let window = window(spot) else {
        return false
      }
      return spot.bounds.overhang(beyond: window).length > spot.fontSize / 10
    }
    guard !track.isScrolled, track.sightings.contains(where: \.isInPicture) || !track.isDriven else { return nil }
    let stay = track.stays.first { stay in
      guard !stay.travels, stay.sightings.allSatisfy(isCut) else { return false }
      guard track.isDriven else { return true }
      // What the author moves may wait in the wings, or peek in from them, if it has its turn in full view.
      let whole = track.sightings.count { $0.words == stay.first.words && $0.isInPicture && !isCut($0) }
      return stay.first.isInPicture && Double(whole) / footage.movie.frameRate.value < Stay.leastDuration
        && !track.stays.contains { $0.first.words == stay.first.words && $0.first.isInPicture && !isCut($0.first) }
    }
    guard let first = stay?.first, let rect = window(first.spot) else { return nil }
    sighting = first
    (side, length) = first.spot.bounds.overhang(beyond: rect)
  }

  var lengthText: String { "\(max(1, length.rounded()).plainText) pt" }
}

extension Footage {
  /// The texts but for those of a place that never shows anything, which is one finding of `never-visible`.
  var textsInPicture: [Track] {
    let seen = Set(texts.filter { $0.sightings.contains(where: \.isInPicture) }.map(\.span))
    return texts.filter { seen.contains($0.span) }
  }
}

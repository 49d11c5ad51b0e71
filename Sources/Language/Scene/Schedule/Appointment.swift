import FlipbookAnimation
import FlipbookCore

/// Something that the scene's text sets for a certain time, whether or not that time comes.
package struct Appointment: Sendable {
  package enum Kind: Equatable, Sendable {
    /// A timeline entry.
    case change(isNew: Bool)
    /// The two edges of a `show`.
    case appearance
    case departure(isAtOnce: Bool)
    case slide
    /// The start of a caption.
    case caption
  }

  package let kind: Kind
  package let time: Fraction
  package let animations: [Animation]
  /// When the enclosing slide is dropped, if it is.
  package let horizon: Fraction?
  package let span: SourceSpan
}

extension Show {
  func appointments(at edges: Edges, horizon: Fraction?) -> [Appointment] {
    if let captionEdge {
      guard captionEdge == .start, let cue = edges.leaves, let span = until?.span else { return [] }
      return [Appointment(kind: .caption, time: cue.time, animations: [], horizon: horizon, span: span)]
    }
    let departure = Appointment.Kind.departure(isAtOnce: edges.appears?.time == edges.leaves?.time)
    return [(Appointment.Kind.appearance, edges.appears, at), (departure, edges.leaves, until)].compactMap {
      guard let cue = $1, let span = $2?.span else { return nil }
      return Appointment(kind: $0, time: cue.time, animations: [edges.animation], horizon: horizon, span: span)
    }
  }
}

extension TimedSlide {
  func appointment(horizon: Fraction?) -> Appointment {
    Appointment(
      kind: .slide, time: Fraction(approximating: scope.sceneTime(0)),
      animations: plays.filter(\.isInserting).map(\.animation), horizon: horizon, span: template.duration.span)
  }
}

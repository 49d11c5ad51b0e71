import FlipbookCore
import FlipbookMotion
import FlipbookMovie
import FlipbookRendering
import FlipbookScene

/// The moment after which nothing of a view is seen.
struct Deadline {
  let time: Double
  let isSlide: Bool

  var phrase: String { "\(isSlide ? "its slide is gone" : "the scene ends") at \(time.roughSeconds)" }
  var longerDuration: String { isSlide ? "lengthen the slide's `duration`" : "lengthen `canvas.duration`" }
}

/// The deadline of each appointment.
struct Timetable {
  let slides: SlideEnds
  private let outerChanges: OuterChanges
  private let end: Double

  init(of movie: Movie, in subject: Subject) throws {
    (slides, outerChanges, end) = (SlideEnds(movie), try subject.analysis(OuterChanges.self), movie.end)
  }

  func deadline(of appointment: Appointment) -> Deadline {
    let slideEnd: Double =
      switch appointment.kind {
      // A view may be told to stay for as long as its slide is there at all.
      case .departure: appointment.horizon?.value ?? .infinity
      default: outerChanges.contains(appointment) ? .infinity : slides.end(before: appointment.horizon)
      }
    return Deadline(time: min(slideEnd, end), isSlide: slideEnd < end)
  }
}

extension Movie {
  /// In order of time.
  var appointments: [Appointment] { scene.schedule.appointments.sorted { $0.time < $1.time } }

  var end: Double { endTime.value }
}

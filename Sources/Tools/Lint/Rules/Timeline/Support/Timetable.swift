import FlipbookCore
import FlipbookMotion
import FlipbookMovie
import FlipbookScene

/// How a scene's views come and go.
struct Comings: Analysis {
  /// `nil` for a scene with errors, or one too long to follow.
  let attendance: Attendance?

  init(of subject: Subject) throws { attendance = try subject.movie.flatMap { try Attendance(of: $0.performance) } }
}

/// The moment after which nothing of a view is seen.
struct Deadline {
  let time: Double
  let isSlide: Bool

  var phrase: String { "\(isSlide ? "its slide is gone" : "the scene ends") at \(time.secondsText)" }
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
  var scene: Scene { performance.setting.scene }

  /// In order of time.
  var appointments: [Appointment] { scene.schedule.appointments.sorted { $0.time < $1.time } }

  /// When the last frame is over.
  var end: Double { frameRate.time(ofFrame: frameCount).value }
}

extension Double {
  var secondsText: String { "\(((self * 100).rounded() / 100).plainText) s" }
}

extension [Diagnostic] {
  /// The first for each place, so that a loop's items and a scene's frames give one finding.
  var oncePerPlace: [Diagnostic] {
    var seen: Set<SourceSpan?> = []
    return filter { $0.span?.isBuiltIn != true && seen.insert($0.span).inserted }
  }

  /// The first three for each place, since a loop or a component shows other words each time. The rest are counted.
  var fewPerPlace: [Diagnostic] {
    let all = withoutRepeats
    let groups = Dictionary(grouping: all, by: \.span)
    return all.oncePerPlace.flatMap { first -> [Diagnostic] in
      let group = groups[first.span] ?? []
      var few = Array(group.prefix(3))
      if group.count > few.count { few[few.count - 1].message += " (and \(group.count - few.count) more here)" }
      return few
    }
  }
}

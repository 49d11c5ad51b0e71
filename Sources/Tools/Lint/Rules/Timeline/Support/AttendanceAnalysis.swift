import FlipbookMotion
import FlipbookMovie

/// How a scene's views come and go.
struct AttendanceAnalysis: Analysis {
  /// `nil` for a scene with errors, or one too long to follow.
  let attendance: Attendance?

  init(of subject: Subject) throws { attendance = try subject.movie.flatMap { try Attendance(of: $0.performance) } }
}

import FlipbookPlatform
import FlipbookStudio
import FlipbookTerminal

enum DoctorCommand {
  static let command: Command = Command(
    "doctor", summary: "Check the fonts, ffmpeg and all else that flipbook needs",
    details: "It tries each thing out, and says how to get what is missing. It exits 1 if anything is.", parameters: [],
    examples: [Command.Example("", "After installing, or on a new machine")], run: run)

  private static func run(_: Invocation) throws -> ExitStatus {
    let sections = try Doctor.examine()
    let tones = [Checkup.Verdict.ok: TextPage.Tone.good, .note: .doubtful]
    var page = TextPage(for: .standardOutput)
    for (heading, checkups) in sections {
      let rows = checkups.map { checkup in
        (
          checkup.verdict.rawValue, tones[checkup.verdict] ?? .bad,
          checkup.finding + (checkup.hint.map { "\nhint: " + $0 } ?? "")
        )
      }
      page.verdicts(rows, heading: heading, indent: 11)
    }
    try OutputStream.standardOutput.write(page.text)
    return sections.flatMap(\.checkups).contains { $0.verdict == .missing } ? .error : .success
  }
}

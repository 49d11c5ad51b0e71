import FlipbookCore
import FlipbookDevice

extension Doctor {
  /// One for each device. Everything renders without any, so none is ever missing.
  static func graphics() -> [Checkup] {
    var checkups: [Checkup] = []
    do {
      for device in try GPUDevice.all() {
        do {
          let context = try GPUContext(device)
          checkups.append(
            context.isSoftware
              ? Checkup(verdict: .note, finding: "GPU: \(context.name) is software, which only `--backend gpu` takes")
              : Checkup(verdict: .ok, finding: "GPU: \(context.name), which `render` takes for long jobs"))
        } catch {
          checkups.append(Checkup(verdict: .note, finding: "GPU: \(error.message)"))
        }
      }
    } catch {
      checkups.append(Checkup(verdict: .note, finding: "GPU: \(error.message), so flipbook renders on the processor"))
    }
    let files = GPUDevice.files()
    guard !files.isEmpty, !checkups.contains(where: { $0.verdict == .ok }) else { return checkups }
    return checkups + [
      Checkup(
        verdict: .note, finding: "GPU: found \(files.joined(separator: ", ")), but no driver that starts it",
        hint: "install `libegl1` and the card's EGL driver, and check that you may open those files")
    ]
  }
}

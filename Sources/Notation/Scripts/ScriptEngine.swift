import CNotation
import FlipbookCore
import FlipbookPlatform

/// JavaScriptCore, on a thread of its own. Scripts have the bare language, with no files and no network.
final class ScriptEngine: Sendable {
  private struct Request: Sendable {
    let realm: String
    let setup: @Sendable () throws -> [String]
    let source: String
  }

  private enum Exchange: Sendable {
    case idle
    case asked(Request)
    case running
    case answered(Result<String, any Error>)
  }

  private static let shared: Result<ScriptEngine, any Error> = Result { try ScriptEngine() }

  private let exchange: Monitor<Exchange> = Monitor(.idle)

  /// Returns the value of `source` as text. Each realm has its own globals, and runs the scripts of `setup` first.
  static func run(_ source: String, in realm: String, setup: @escaping @Sendable () throws -> [String]) throws -> String
  {
    let exchange = try shared.get().exchange
    exchange.update(
      when: { if case .idle = $0 { true } else { false } },
      then: { $0 = .asked(Request(realm: realm, setup: setup, source: source)) })
    let answer = exchange.update(
      when: { if case .answered = $0 { true } else { false } }, then: { Swift.exchange(&$0, with: .idle) })
    guard case .answered(let result) = answer else { preconditionFailure("it waited for the answer") }
    return try result.get()
  }

  /// The text of a script that the Debian package `source` installs.
  static func script(at path: String, from source: String) throws(Diagnostic) -> String {
    guard let bytes = try? readFile(at: path) else {
      throw Diagnostic(rule: "missing-library", "cannot read `\(path)`", hint: "install the Debian package `\(source)`")
    }
    return String(decoding: bytes, as: UTF8.self)
  }

  /// The collector interrupts every thread that has ever run a script, so only this one does.
  private init() throws {
    try DeepThread.worker { [exchange] in
      let machine = Result { try ScriptMachine() }
      while true {
        let asked = exchange.update(
          when: { if case .asked = $0 { true } else { false } }, then: { Swift.exchange(&$0, with: .running) })
        guard case .asked(let request) = asked else { continue }
        let result = Result { try machine.get().run(request.source, in: request.realm, setup: request.setup) }
        exchange.update { $0 = .answered(result) }
      }
    }.detach()
  }
}

/// The calls to the library. Not thread-safe.
private final class ScriptMachine {
  private let group: ScriptRef?
  private let createContext: ScriptCreateContext
  private let createString: ScriptCreateString
  private let releaseString: ScriptReleaseString
  private let getLength: ScriptGetLength
  private let getCharacters: ScriptGetCharacters
  private let evaluate: ScriptEvaluate
  private let copyText: ScriptCopyText
  private var realms: [String: ScriptRef] = [:]

  init() throws {
    let library = try LoadedLibrary(.scripts)
    // It would take SIGUSR1 and SIGSEGV, which may be a client's.
    _ = try (library.function("JSConfigureSignalForGC") as ScriptSetSignal)(SIGPWR)
    let setOption: ScriptSetOption = try library.function("jsc_options_set_boolean")
    for (name, isOn) in [("usePollingTraps", true), ("useWasm", false), ("useFTLJIT", false)] {
      _ = setOption(name, isOn ? 1 : 0)
    }
    group = try (library.function("JSContextGroupCreate") as ScriptCreateGroup)()
    let setTimeLimit: ScriptSetTimeLimit = try library.function("JSContextGroupSetExecutionTimeLimit")
    setTimeLimit(group, Double(Limit.readingSeconds.most), nil, nil)
    createContext = try library.function("JSGlobalContextCreateInGroup")
    createString = try library.function("JSStringCreateWithUTF8CString")
    releaseString = try library.function("JSStringRelease")
    getLength = try library.function("JSStringGetLength")
    getCharacters = try library.function("JSStringGetCharactersPtr")
    evaluate = try library.function("JSEvaluateScript")
    copyText = try library.function("JSValueToStringCopy")
  }

  func run(_ source: String, in realm: String, setup: () throws -> [String]) throws -> String {
    if realms[realm] == nil {
      let scripts = try setup()
      let context = createContext(group, nil)
      for script in scripts { _ = try value(of: script, in: context) }
      realms[realm] = context
    }
    return try text(of: value(of: source, in: realms[realm]), in: realms[realm])
  }

  private func value(of source: String, in context: ScriptRef?) throws(Diagnostic) -> ScriptRef? {
    let script = createString(source)
    defer { releaseString(script) }
    var exception: ScriptRef?
    let value = evaluate(context, script, nil, nil, 1, &exception)
    guard let exception else { return value }
    let reason = text(of: exception, in: context)
    guard reason.contains("execution terminated") else {
      throw Diagnostic(rule: "limit", "reading it failed: \(reason.prefix(200))", hint: "make it shorter or simpler")
    }
    throw Limit.readingSeconds.passed(by: "reading it", hint: "make it shorter or simpler")
  }

  private func text(of value: ScriptRef?, in context: ScriptRef?) -> String {
    guard let string = copyText(context, value, nil) else { return "" }
    defer { releaseString(string) }
    return String(decoding: UnsafeBufferPointer(start: getCharacters(string), count: getLength(string)), as: UTF16.self)
  }
}

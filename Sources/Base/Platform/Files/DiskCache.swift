import FlipbookCore

/// Bytes that are kept from one run to the next, by a digest of all that they were made from. Nothing here fails: an
/// entry that cannot be kept, read or trusted is a miss. Any number of processes may share a folder.
package struct DiskCache: Sendable {
  /// An entry counts for at least this share of the limit, which keeps the folder quick to list.
  private static let mostEntries: Int = 8192

  package let folder: String
  package let byteLimit: Int
  private var isPrivate: Bool = true

  package init(folder: String, byteLimit: Int) {
    self.folder = folder
    self.byteLimit = byteLimit
  }

  /// In the user's cache folder; `nil` if the user has none.
  package init?(named name: String, byteLimit: Int, variable: (String) -> String? = environmentVariable) {
    let roots = [variable("XDG_CACHE_HOME"), variable("HOME").flatMap { $0.isEmpty ? nil : $0 + "/.cache" }]
    guard let root = roots.compactMap(\.self).first(where: { $0.hasPrefix("/") }) else { return nil }
    self.init(folder: root + "/flipbook/" + name, byteLimit: byteLimit)
  }

  /// One without a limit, in a folder that is named after a file. It is trusted as that file's place is, since
  /// some file systems give everything one owner and mode.
  package init(besideFile path: String, suffix: String) {
    self.init(folder: (path.hasPrefix("/") ? "" : (canonicalPath(".") ?? "") + "/") + path + suffix, byteLimit: 1 << 50)
    isPrivate = false
  }

  package func bytes(for key: Digest) -> [UInt8]? {
    let path = path(for: key)
    guard isOursAlone(folder), isOursAlone(path), let entry = try? readFile(at: path, limit: byteLimit)
    else { return nil }
    let bytes = Array(entry.dropLast(16))
    guard entry.suffix(16).elementsEqual(seal(of: bytes, key: key)) else { return nil }
    utimes(path, nil)
    return bytes
  }

  /// Whether an entry is there. It may still turn out damaged.
  package func hasEntry(for key: Digest) -> Bool { isOursAlone(path(for: key)) }

  /// Whoever keeps many entries without `trims` calls `trim` afterwards.
  package func keep(_ bytes: [UInt8], for key: Digest, trims: Bool = true) {
    guard bytes.count + 16 <= byteLimit else { return }
    var made = ""
    for name in folder.unicodeScalars.split(separator: "/") {
      made += "/" + String(name)
      mkdir(made, 0o700)
    }
    guard isOursAlone(folder), let file = try? PendingFile(replacing: path(for: key), followingLink: false)
    else { return }
    do {
      chmod(file.temporaryPath, 0o600)
      try file.write(bytes + seal(of: bytes, key: key))
      // The new entry would inherit the permissions of the old.
      unlink(path(for: key))
      try file.commit()
    } catch {
      file.discard()
    }
    if trims { trim() }
  }

  private func path(for key: Digest) -> String {
    "\(folder)/\(String(key.high, radix: 16))-\(String(key.low, radix: 16))"
  }

  /// Ends each entry, and shows that it is whole and under the right name.
  private func seal(of bytes: [UInt8], key: Digest) -> [UInt8] {
    let digest = key.adding(bytes: bytes)
    return [digest.low, digest.high].flatMap { word in (0..<8).map { UInt8(truncatingIfNeeded: word >> (8 * $0)) } }
  }

  /// Entries may be code, so nobody else must have been able to write them.
  private func isOursAlone(_ path: String) -> Bool {
    fileStatus(path).map { !isPrivate || $0.st_uid == geteuid() && $0.st_mode & 0o022 == 0 } ?? false
  }

  package var usage: (entries: Int, bytes: Int) {
    let all = entries
    return (all.count, all.reduce(0) { $0 + Int($1.status.st_size) })
  }

  package func clear() throws {
    for entry in entries where !PendingFile.isTemporary(fileName(of: entry.path)) { try removeFile(at: entry.path) }
  }

  /// Removes the entries, with those that are half written, and then the folder if it is empty.
  package func remove() throws {
    for entry in entries { try removeFile(at: entry.path) }
    removeEmptyFolders([folder])
  }

  /// Removes what was used longest ago, until the rest is within the limit.
  package func trim() {
    func age(_ status: stat) -> (Int, Int) { (status.st_mtim.tv_sec, status.st_mtim.tv_nsec) }
    var total = 0
    for entry in entries.sorted(by: { age($0.status) > age($1.status) }) {
      total += max(Int(entry.status.st_size), byteLimit / Self.mostEntries)
      if total > byteLimit { unlink(entry.path) }
    }
  }

  /// Only files with the names that we give, so that nothing of the user's is ever removed.
  private var entries: [(path: String, status: stat)] {
    var entries: [(path: String, status: stat)] = []
    try? forEachName(inFolder: folder) { name in
      let halves = name.split(separator: "-")
      let isEntry = halves.count == 2 && halves.allSatisfy { $0.count > 9 && $0.allSatisfy(\.isHexDigit) }
      guard isEntry || PendingFile.isTemporary(name), let status = fileStatus(folder + "/" + name) else { return }
      entries.append((folder + "/" + name, status))
    }
    return entries
  }
}

extension DiskCache {
  package static let sizeVariable: String = "FLIPBOOK_CACHE_MB"

  /// Shaders that have been compiled to native code.
  package static var shaders: DiskCache? { DiskCache(named: "shaders", byteLimit: 32 << 20) }

  /// The levels, spectra and loudness of sounds.
  package static var sound: DiskCache? { DiskCache(named: "sound", byteLimit: 256 << 20) }

  /// Encoded segments of video, and encoded sound.
  package static var video: DiskCache? {
    let megabytes = environmentVariable(sizeVariable).flatMap { UInt32($0) } ?? 2048
    return DiskCache(named: "video", byteLimit: Int(megabytes) << 20)
  }
}

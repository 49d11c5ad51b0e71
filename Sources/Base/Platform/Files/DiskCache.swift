import FlipbookCore

/// Bytes that are kept from one run to the next, by a digest of all that they were made from. Nothing here fails: an
/// entry that cannot be kept, read or trusted is a miss. Any number of processes may share a folder.
package struct DiskCache: Sendable {
  private let folder: String
  private let byteLimit: Int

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

  package func bytes(for key: Digest) -> [UInt8]? {
    let path = path(for: key)
    guard isOursAlone(folder), isOursAlone(path), let entry = try? readFile(at: path, limit: byteLimit)
    else { return nil }
    let bytes = Array(entry.dropLast(16))
    guard entry.suffix(16).elementsEqual(seal(of: bytes, key: key)) else { return nil }
    utimes(path, nil)
    return bytes
  }

  package func keep(_ bytes: [UInt8], for key: Digest) {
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
    trim()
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
    fileStatus(path).map { $0.st_uid == geteuid() && $0.st_mode & 0o022 == 0 } ?? false
  }

  /// Removes what was used longest ago.
  private func trim() {
    var entries: [(path: String, status: stat)] = []
    try? forEachName(inFolder: folder) { name in
      if let status = fileStatus(folder + "/" + name) { entries.append((folder + "/" + name, status)) }
    }
    func age(_ status: stat) -> (Int, Int) { (status.st_mtim.tv_sec, status.st_mtim.tv_nsec) }
    var total = 0
    for entry in entries.sorted(by: { age($0.status) > age($1.status) }) {
      total += Int(entry.status.st_size)
      if total > byteLimit { unlink(entry.path) }
    }
  }
}

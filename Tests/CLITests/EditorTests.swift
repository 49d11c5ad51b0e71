import Testing

struct EditorTests {
  /// Each step prints one line.
  private static let session = """
    local function ask(method, line, column)
      vim.api.nvim_win_set_cursor(0, {line, column})
      local params = vim.lsp.util.make_position_params()
      params.range = {start = params.position, ["end"] = params.position}
      params.context = {diagnostics = {}}
      return select(2, next(vim.lsp.buf_request_sync(0, "textDocument/" .. method, params, 120000))).result
    end
    local function await(count) assert(vim.wait(120000, function() return #vim.diagnostic.get(0) == count end)) end
    local function say(...) io.stdout:write(table.concat({...}, " "), "\\n") end

    await(1)
    local finding = vim.diagnostic.get(0)[1]
    say(finding.code, finding.lnum, finding.col)
    vim.lsp.util.apply_workspace_edit(ask("codeAction", 5, 0)[1].edit, "utf-16")
    await(0)
    say(vim.api.nvim_get_current_line())
    local place = ask("definition", 4, 3)
    say(vim.uri_to_fname(place.uri):match("[^/]*$"), place.range.start.line)
    say(ask("hover", 4, 3).contents.value:match("A pill"))
    vim.api.nvim_buf_set_lines(0, 4, 5, true, {'  modifiers: [{foregroundStyle: "mix(acc'})
    await(1)
    say(ask("completion", 5, 40)[1].label)
    """

  @Test func neovimGetsFindingsFixesDefinitionsAndCompletions() throws {
    let space = try Workspace(
      scene: """
        import: my thème.yaml
        canvas: {width: 200, height: 100}
        body:
          badge: é😀
          modifiers: [{opacty: 1}]

        """)
    try space.files.write(
      "my thème.yaml",
      "params: {accent: black}\ncomponents:\n  badge: {doc: A pill., params: {label: a}, body: {text: '${label}'}}\n")
    try space.files.write("init.lua", try #require(Page(path: "Docs/editors.md").blocks.first).code)
    try space.files.write("session.lua", Self.session)
    let outcome = try space.succeed(
      "HOME=$PWD XDG_CACHE_HOME=$PWD nvim --headless -n -i NONE -u init.lua scene.yaml -c 'luafile session.lua' -c 'qa!'"
    )
    #expect(
      outcome.text == "unknown-element 4 15\n  modifiers: [{opacity: 1}]\nmy thème.yaml 2\nA pill\naccent\n",
      "\(outcome.errors)")
  }

  @Test func endsWithItsInputAndRefusesOtherText() throws {
    let space = try Workspace(scene: "")
    let messages = [#"{"id": 1, "method": "shutdown"}"#, #"{"method": "exit"}"#]
    try space.files.write("messages", messages.map { "Content-Length: \($0.utf8.count)\r\n\r\n\($0)" }.joined())
    #expect(try space.succeed("flipbook lsp < messages").text.hasSuffix(#""id": 1, "result": null}"#))
    #expect(try space.run("flipbook lsp < /dev/null").status == 1)
    #expect(try space.run("yes | flipbook lsp").errors.contains("bad-message"))
  }
}

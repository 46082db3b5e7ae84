-- Runs in a copy of project/, with editors/neovim on the runtime path.

local ROOF, CANS = 15, 23 -- The lines of the two repetitions.

local function await(what, condition)
  assert(vim.wait(120000, condition, 50), "timed out waiting for " .. what)
end

local function await_findings(lines)
  await("findings on lines " .. vim.inspect(lines), function()
    local found = vim.tbl_map(function(finding) return finding.lnum + 1 end, vim.diagnostic.get(0))
    table.sort(found)
    return vim.deep_equal(found, lines)
  end)
end

local function text()
  return table.concat(vim.api.nvim_buf_get_lines(0, 0, -1, true), " ")
end

local function act(line, title)
  local finding = vim.diagnostic.get(0, { lnum = line - 1 })[1]
  vim.api.nvim_win_set_cursor(0, { line, finding and finding.col or 0 })
  vim.lsp.buf.code_action({ apply = true, filter = function(action) return action.title:find(title) end })
end

local function test(name, body)
  local passed, reason = pcall(body)
  io.stdout:write("\n", passed and "ok - " or "not ok - ", name, passed and "" or ": " .. reason, "\n")
  if not passed then os.exit(1) end
end

vim.lsp.enable("leadr")
vim.cmd.edit("draft.md")

test("a finding appears", function()
  await_findings({ ROOF, CANS })
  assert(vim.diagnostic.get(0)[1].code == "repetition")
end)

test("a dismissal holds in a new server", function()
  act(CANS, "^Dismiss")
  await_findings({ ROOF })
  vim.lsp.enable("leadr", false)
  await("the server to stop", function() return #vim.lsp.get_clients() == 0 end)
  vim.cmd.bwipeout()
  vim.lsp.enable("leadr")
  vim.cmd.edit("draft.md")
  await_findings({ ROOF })
end)

test("a fix applies", function()
  act(ROOF, "^Remove")
  await_findings({})
  assert(text():find("every autumn%.%s+A wire cage"), text())
end)

test("a summary is inserted", function()
  act(3, "^Summarize document and insert")
  await("the summary", function() return text():find("leadr:summary %-%->.*%a%..*/leadr:summary") ~= nil end)
end)

test("a summary opens as a preview", function()
  local draft = vim.api.nvim_get_current_buf()
  act(vim.fn.line("$"), "^Summarize section$")
  await("the preview", function() return vim.api.nvim_get_current_buf() ~= draft end)
  assert(text():find("Sharing it out"), text())
end)

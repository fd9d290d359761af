-- Edits a scene in Neovim with `sdfc lsp`. Run it in an empty folder. It prints each step that held.
local function check(step, holds, seen)
  if not holds then error(step .. ": " .. vim.inspect(seen), 0) end
  io.stdout:write(step, "\n")
end

local function eventually(step, holds, seen)
  check(step, vim.wait(30000, holds, 5), seen())
end

local function lines() return vim.api.nvim_buf_get_lines(0, 0, -1, true) end

local function type_keys(keys)
  vim.api.nvim_feedkeys(vim.api.nvim_replace_termcodes(keys, true, false, true), "x", false)
end

local function ask(method)
  local params = vim.lsp.util.make_position_params(0, "utf-16")
  local _, response = next(assert(vim.lsp.buf_request_sync(0, "textDocument/" .. method, params, 30000)))
  return assert(response.result, vim.inspect(response))
end

local function session()
  vim.fn.writefile({ "// A leg.", "fn leg(tall) = cylinder(0.1, tall)" }, "parts.sdf")
  vim.fn.writefile({
    'import "parts.sdf"',
    "let half=3/2",
    "/* 😀é */ spere(half)",
    "box(-1)",
    "/* 😀 */ leg(half).paint(#f80)",
  }, "scene.sdf")
  vim.o.hidden = true
  vim.cmd("edit scene.sdf")
  local scene, status = vim.api.nvim_get_current_buf(), nil
  local client = vim.lsp.start_client({
    cmd = { "sdfc", "lsp" },
    root_dir = vim.fn.getcwd(),
    capabilities = vim.tbl_extend("force", vim.lsp.protocol.make_client_capabilities(), { general = vim.empty_dict() }),
    flags = { debounce_text_changes = 0 },
    on_exit = function(code) status = code end,
  })
  vim.lsp.buf_attach_client(scene, client)
  local function diagnostics() return vim.diagnostic.get(scene) end

  eventually("both errors", function() return #diagnostics() == 2 end, diagnostics)
  local first = diagnostics()[1]
  check("columns", lines()[3]:sub(first.col + 1, first.end_col) == "spere", first)

  type_keys("3G0fpah<Esc>4G0f-x")
  eventually("unsaved text", function() return #diagnostics() == 0 end, diagnostics)

  type_keys("5G0fh")
  local hover = ask("hover")
  check("hover", hover.contents.value:find("half = 1.5", 1, true), hover)

  local colors = ask("documentColor")
  check("colours", #colors == 1 and colors[1].color.red == 1, colors)

  vim.o.virtualedit = "onemore"
  type_keys("Gosmin(box(1), k=0.1, <Esc>l")
  local items = vim.tbl_map(function(item) return item.label end, ask("completion").items)
  check("completion", vim.deep_equal(items, { "kind=", "steps=" }), items)
  local help = vim.lsp.util.convert_signature_help_to_markdown_lines(ask("signatureHelp"))
  check("signature", table.concat(help):find("smin(shapes...", 1, true), help)
  type_keys("dd5G0fl")

  vim.lsp.buf.rename("limb")
  eventually("rename", function() return lines()[5] == "/* 😀 */ limb(half).paint(#f80)" end, lines)

  vim.lsp.util.apply_text_edits(ask("formatting"), scene, "utf-16")
  check("formatting", lines()[2] == "let half = 3 / 2", lines())

  -- The renamed import is not saved, so the server knows the new name only from its buffer.
  vim.lsp.buf_attach_client(vim.fn.bufnr("parts.sdf"), client)
  type_keys("5G0fl")
  vim.lsp.buf.definition()
  eventually("definition", function() return vim.fn.expand("%:t") .. vim.fn.expand("<cword>") == "parts.sdflimb" end, lines)
  eventually("unsaved import", function() return #diagnostics() == 0 end, diagnostics)

  vim.lsp.stop_client(client)
  eventually("exit", function() return status == 0 end, function() return status end)
end

local passed, failure = pcall(session)
if not passed then io.stderr:write(tostring(failure), "\n") end
vim.cmd(passed and "qall!" or "cquit")

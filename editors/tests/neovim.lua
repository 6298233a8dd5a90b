-- Types into a real Neovim that has the set-up of editors/neovim, and looks at what it shows and saves.
-- Run it with `nvim --clean --headless -l editors/tests/neovim.lua`, with `retina` on the path.

local setup = vim.fs.joinpath(vim.fs.dirname(vim.fs.dirname(vim.fs.abspath(arg[0]))), 'neovim')
local folder = vim.fn.tempname()
vim.fn.mkdir(folder)

local function write(name, content)
  local file = assert(io.open(vim.fs.joinpath(folder, name), 'wb'))
  file:write(content)
  file:close()
end

local function read(name)
  return assert(io.open(vim.fs.joinpath(folder, name), 'rb')):read('*a')
end

-- Both would change a program, if the set-up let them. So would running the file `lsp` in place of the server.
write('.editorconfig', 'root = true\n[*]\ninsert_final_newline = true\ntrim_trailing_whitespace = true\n')
write('lsp', 'K`not a server')

local command = { vim.v.progpath, '--clean', '-n', '--embed', '--headless', '--cmd', 'set rtp^=' .. setup }
local editor = vim.fn.jobstart(command, { rpc = true, cwd = folder })

local function ask(code)
  return vim.rpcrequest(editor, 'nvim_exec_lua', code, {})
end

--- Waits until the editor's answer is the expected one.
local function expect(code, expected)
  local found
  local function is_expected()
    found = type(code) == 'function' and code() or ask(code)
    return vim.deep_equal(found, expected)
  end
  if not vim.wait(30000, is_expected, 20) then
    error(('%s\nis %s, not %s'):format(code, vim.inspect(found), vim.inspect(expected)), 2)
  end
end

local function keys(typed)
  vim.rpcrequest(editor, 'nvim_input', typed)
end

local function open(name)
  keys('<Esc>:edit! ' .. name .. '<CR>')
  expect('return { vim.fn.expand("%"), #vim.lsp.get_clients({ bufnr = 0 }) }', { name, 1 })
end

local function saves(name, content)
  keys('<Esc>:write<CR>')
  expect('return vim.bo.modified', false)
  expect(function()
    return read(name)
  end, content)
end

local function fix()
  ask('vim.lsp.buf.code_action({ apply = true })')
end

local LINES = 'return vim.api.nvim_buf_get_lines(0, 0, -1, true)'
local CURSOR = 'return vim.api.nvim_win_get_cursor(0)'
local HINTS = 'return vim.tbl_map(function(it) return it.inlay_hint.label end, vim.lsp.inlay_hint.get({ bufnr = 0 }))'
local FINDINGS = [[return vim.tbl_map(function(it)
  return it.code .. ' ' .. vim.api.nvim_buf_get_text(0, it.lnum, it.col, it.end_lnum, it.end_col, {})[1]
end, vim.diagnostic.get(0))]]

-- A new file gets no final newline, and keeps its trailing space.
open('swap.ret')
keys('i😀(?<lt>first>a)(b)<CR>$3 <Esc>')
expect(FINDINGS, { 'missing-group $3' })
expect(HINTS, { 'replace: regex', 'substitution (22 bytes)' })
saves('swap.ret', '😀(?<first>a)(b)\n$3 ')
local TOKEN = 'local it = vim.lsp.semantic_tokens.get_at_pos(0, 0, 4)[1]; return it and { it.type, it.start_col, it.end_col }'
expect(TOKEN, { 'function', 4, 13 })

-- Completion, going to a group, renaming it, and a hover.
keys('cc$')
expect('return vim.fn.pumvisible()', 1)
keys('<C-e>{f<C-x><C-o>')
expect('return vim.tbl_map(function(it) return it.word end, vim.fn.complete_info().items)', { '${first}' })
keys('<C-n><C-y><Esc>')
expect(LINES, { '😀(?<first>a)(b)', '${first}' })
keys('<C-]>')
expect(CURSOR, { 1, 4 })
ask('vim.lsp.buf.rename("one")')
expect(LINES, { '😀(?<one>a)(b)', '${one}' })
keys('jK')
local HOVER = 'local it = vim.b.lsp_floating_preview; return it and vim.fn.getbufline(vim.fn.winbufnr(it), 1)[1]'
expect(HOVER, '`${one}`: group `one` in the match')

-- The cases run on saving.
write('swap.toml', '[[case]]\ninput = "😀ab"\noutput = "b"\n')
saves('swap.ret', '😀(?<one>a)(b)\n${one}')
expect(FINDINGS, { 'case ${one}' })
keys('cc$1<Esc>')
saves('swap.ret', '😀(?<one>a)(b)\n$1')
expect(HINTS, { 'replace: regex', 'substitution (19 bytes, 1 of 1 case passes)' })
expect(FINDINGS, {})

-- A final newline shows as a line, stays until it is deleted, and has a fix. Line ends stay as they were.
write('newline.ret', 'a\r\nb\r\n')
open('newline.ret')
expect('return { vim.bo.modified, vim.fn.line("$") }', { false, 3 })
keys('ia<Esc>')
saves('newline.ret', 'aa\r\nb\r\n')
open('newline.ret')
expect(LINES, { 'aa', 'b', '' })
write('newline.ret', 'aaa\r\nb\r\n')
keys(':checktime<CR>')
expect(LINES, { 'aaa', 'b', '' })
expect('return vim.bo.modified', false)
expect(FINDINGS, { 'final-newline ' })
keys('G')
fix()
expect(LINES, { 'aaa', 'b' })
saves('newline.ret', 'aaa\r\nb')

-- A script is known by its first line, and its loop folds.
write('script', '#!/usr/bin/env -S retina --dialect 0.8.2\n{`a\nb\n}`c\nd\nM`e\n')
open('script')
expect(HINTS, { 'replace: regex', 'substitution', 'replace: regex', 'substitution', 'match: regex (15 bytes)' })
expect('return vim.tbl_map(vim.fn.foldlevel, { 1, 2, 4, 6 })', { 0, 1, 2, 0 })

vim.fn.jobstop(editor)
print('Neovim: all as expected\n')

-- Every character of a program counts, so the file gets exactly what the buffer shows.
vim.bo.autoindent = false
vim.bo.smartindent = false
vim.bo.expandtab = false
vim.bo.formatoptions = ''
vim.bo.commentstring = '## %s'
-- An `.editorconfig` that is meant for other files would bring back the newline and the trimming.
vim.b.editorconfig = false

-- Neovim hides a final newline in an option. To Retina it starts one more line, so that line is shown instead.
if vim.bo.endofline then
  local kept = {}
  for option, value in pairs({ modified = false, undolevels = -1, readonly = false, modifiable = true }) do
    kept[option], vim.bo[option] = vim.bo[option], value
  end
  vim.bo.endofline = false
  -- The option is also on for a file that is new or empty.
  if vim.fn.getfsize(vim.api.nvim_buf_get_name(0)) > 0 then
    vim.api.nvim_buf_set_lines(0, -1, -1, true, { '' })
  end
  for option, value in pairs(kept) do
    vim.bo[option] = value
  end
end
vim.bo.fixendofline = false

-- Completion opens by itself after a `$`, and must not type anything until it is chosen.
vim.bo.completeopt = 'menuone,noselect'

-- A space at the end of a line would pass for the gap before its hint.
vim.wo[0][0].list = true
vim.wo[0][0].listchars = 'tab:→ ,trail:·,nbsp:␣'

vim.wo[0][0].foldmethod = 'expr'
vim.wo[0][0].foldexpr = 'v:lua.vim.lsp.foldexpr()'
vim.wo[0][0].foldlevel = 99

vim.b.undo_ftplugin = 'setlocal fixendofline< autoindent< smartindent< expandtab< formatoptions< commentstring< '
  .. 'completeopt< list< listchars< foldmethod< foldexpr< foldlevel< | unlet! b:editorconfig'

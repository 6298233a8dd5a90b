---@type vim.lsp.Config
return {
  cmd = { 'retina', 'lsp', '--stdio' },
  filetypes = { 'retina' },
  on_attach = function(client, buffer)
    vim.lsp.inlay_hint.enable(true, { bufnr = buffer })
    vim.lsp.completion.enable(true, client.id, buffer, { autotrigger = true })
    -- Neovim's own needs a word under the cursor, which most of `${.name}` is not.
    vim.keymap.set('n', '<C-]>', vim.lsp.buf.definition, { buffer = buffer })
  end,
}

vim.lsp.enable('retina')

-- Many colour schemes, the default among them, leave these plain, and a regex consists of little else.
for token, group in pairs({ operator = 'Special', type = 'Identifier', variable = 'Identifier', macro = 'Special' }) do
  vim.api.nvim_set_hl(0, '@lsp.type.' .. token .. '.retina', { link = group, default = true })
end

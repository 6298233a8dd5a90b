vim.filetype.add({
  extension = { ret = 'retina' },
  pattern = {
    ['.*'] = {
      function(_, buffer)
        local first = vim.api.nvim_buf_get_lines(buffer, 0, 1, false)[1] or ''
        return first:find('^#!.*%f[%w]retina%f[%W]') and 'retina' or nil
      end,
      { priority = -math.huge },
    },
  },
})

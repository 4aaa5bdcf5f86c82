-- A script's os.date and os.time against stock Lua's, which are the C library's. Windows' know too little.

local FORMAT = "!"
  .. ("aAbBcCdDeFgGhHIjmMnprRStTuUVwWxXyYzZ%"):gsub(".", "%%%0|")
  .. ("cCxXyY"):gsub(".", "%%E%0|")
  .. ("deHImMSuUVwWy"):gsub(".", "%%O%0|")

describe("as in stock Lua,", function()
  it("every conversion is right, round the turn of each kind of year, and far from now", function()
    local moments = { 0, 951782400, 1709251199, 4107542400, -86401, -62135596801, -1 << 40, 1 << 55 }
    for year = 0, 27 do
      for day = -4, 7 do
        moments[#moments + 1] = math.floor((year * 365.25 + day) * 86400) + #moments * 3661 % 86400
      end
    end
    for step = -100, 100 do
      moments[#moments + 1] = step * 987654321
    end
    local item = lab.script(""):item()
    for _, moment in ipairs(moments) do
      assert.equal(os.date(FORMAT, moment), item:eval(("os.date(%q, %d)"):format(FORMAT, moment)))
      assert.same(os.date("!*t", moment), item:eval(("os.date('*t', %d)"):format(moment)))
      assert.equal(moment, item:eval(("os.time(os.date('*t', %d))"):format(moment)))
    end
  end)

  it("what is wrong is refused", function()
    local item = lab.script(""):item()
    local wrong = { "'%'", "'a%Ez b'", "'%O'", "'%q'", "'%\\0'", "'%Y', 1 << 60", "'*t', 0.5" }
    for _, arguments in ipairs(wrong) do
      local code = ("select(2, pcall(function() return (os.date(%s)) end)):match ': (.*)'"):format(arguments)
      assert.equal(load("return " .. code, "=code")(), item:eval(code))
    end
  end)
end)

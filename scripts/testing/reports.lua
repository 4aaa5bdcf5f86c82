-- The forms of the report. Each turns results into text as they come, and adds an ending.
local reports = {}

---@class testing.Report
---@field start string
---@field result fun(result: testing.Result, number: integer): string
---@field finish fun(results: testing.Result[]): string

---@param results testing.Result[]
---@return { passed: integer, failed: integer, pending: integer, seconds: number }
function reports.count(results)
  local counts = { passed = 0, failed = 0, pending = 0, seconds = 0 }
  for _, result in ipairs(results) do
    counts[result.status] = counts[result.status] + 1
    counts.seconds = counts.seconds + result.seconds
  end
  return counts
end

---@param text string
---@param margin string
---@return string
local function indent(text, margin)
  return margin .. text:gsub("\n", "\n" .. margin) .. "\n"
end

---@param verbose boolean
---@return testing.Report
function reports.text(verbose)
  return {
    start = "",
    result = function(result)
      if result.status == "failed" then
        return ("FAILED %s\n%s\n"):format(result.name, indent(result.message, "  "))
      end
      return (verbose or result.status == "pending") and ("%s %s\n"):format(result.status, result.name) or ""
    end,
    finish = function(results)
      local counts = reports.count(results)
      return ("%d passed, %d failed\n"):format(counts.passed, counts.failed)
    end,
  }
end

---@return testing.Report
function reports.tap()
  return {
    start = "TAP version 13\n",
    result = function(result, number)
      -- A bare # would start a directive, and "# TODO" turns a failure into a pass.
      local name = result.name:gsub("[\\#]", "\\%0"):gsub("%c", " ")
      if result.status == "failed" then
        return ("not ok %d - %s\n"):format(number, name) .. indent(result.message, "# ")
      end
      return ("ok %d - %s%s\n"):format(number, name, result.status == "pending" and " # SKIP pending" or "")
    end,
    finish = function(results)
      return ("1..%d\n"):format(#results)
    end,
  }
end

local XML_ENTITIES = { ["<"] = "&lt;", [">"] = "&gt;", ["&"] = "&amp;", ['"'] = "&quot;" }
local REPLACEMENT = "\u{FFFD}"

---XML has no way to write most control characters, or bytes that are not UTF-8.
---@param text string
---@return string
local function xml(text)
  local parts, from = {}, 1
  repeat
    local _, bad = utf8.len(text, from)
    parts[#parts + 1] = text:sub(from, bad and bad - 1)
    from = bad and bad + 1 or 0
  until not bad
  text = table.concat(parts, REPLACEMENT):gsub("[\0-\8\11\12\14-\31]", REPLACEMENT)
  return (text:gsub("\xEF\xBF[\xBE\xBF]", REPLACEMENT):gsub('[<>&"]', XML_ENTITIES))
end

---@param results testing.Result[]
---@return string
local function junitCounts(results)
  local counts = reports.count(results)
  local format = 'tests="%d" failures="%d" errors="0" skipped="%d" time="%.3f"'
  return format:format(#results, counts.failed, counts.pending, counts.seconds)
end

---@param result testing.Result
---@return string
local function junitCase(result)
  local content = result.status == "pending" and "<skipped/>" or ""
  if result.message then
    local headline = result.message:match("[^\n]*")
    content = ('<failure message="%s">%s</failure>'):format(xml(headline), xml(result.message))
  end
  local format = '    <testcase classname="%s" name="%s" time="%.3f">%s</testcase>'
  return format:format(xml(result.file), xml(result.name), result.seconds, content)
end

---@param results testing.Result[]
---@return string
local function junitDocument(results)
  local files = {}
  for index, result in ipairs(results) do
    if index == 1 or result.file ~= results[index - 1].file then
      files[#files + 1] = {}
    end
    table.insert(files[#files], result)
  end
  local lines = { '<?xml version="1.0" encoding="UTF-8"?>', ("<testsuites %s>"):format(junitCounts(results)) }
  for _, ofFile in ipairs(files) do
    lines[#lines + 1] = ('  <testsuite name="%s" %s>'):format(xml(ofFile[1].file), junitCounts(ofFile))
    for _, result in ipairs(ofFile) do
      lines[#lines + 1] = junitCase(result)
    end
    lines[#lines + 1] = "  </testsuite>"
  end
  return table.concat(lines, "\n") .. "\n</testsuites>\n"
end

---@return testing.Report
function reports.junit()
  return {
    start = "",
    result = function()
      return ""
    end,
    finish = junitDocument,
  }
end

return reports

---@meta
-- The globals of a spec, for editors.

---@type lab
lab = nil

---A group of tests.
---@param name string
---@param body function
function describe(name, body) end

---A test.
---@param name string
---@param body function
function it(name, body) end

---A test that is listed and not run.
---@param name string
---@param body function?
function pending(name, body) end

---@param body function runs before each test of the group
function before_each(body) end

---@param body function runs after each test of the group, passed or not
function after_each(body) end

---@param body function runs once, before the group's tests
function setup(body) end

---@param body function runs once, after the group's tests
function teardown(body) end

---@alias lab.Predicate fun(actual: any, message: string?)

---@class lab.Assert
---@field is lab.Assert
---@field are lab.Assert
---@field has lab.Assert
---@field does lab.Assert
---@field is_not lab.Assert
---@field are_not lab.Assert
---@field has_no lab.Assert
---@field does_not lab.Assert
---@field equal fun(expected: any, actual: any, message: string?)
---@field same fun(expected: any, actual: any, message: string?)
---@field near fun(expected: any, actual: any, tolerance: number?, message: string?)
---@field below fun(limit: number, actual: number, message: string?)
---@field above fun(limit: number, actual: number, message: string?)
---@field between fun(low: number, high: number, actual: number, message: string?)
---@field matches fun(pattern: string, text: string, message: string?)
---@field contains fun(part: any, whole: string|any[], message: string?)
---@field has_error fun(action: function, part: string?, message: string?): string
---@field has_no_error fun(action: function)
---@field is_true lab.Predicate
---@field is_false lab.Predicate
---@field is_nil lab.Predicate
---@field is_not_nil lab.Predicate
---@field truthy lab.Predicate
---@field falsy lab.Predicate
---@overload fun(value: any, message: any?): any
assert = {}

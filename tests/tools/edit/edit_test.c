/* Each case gives the text before and after, as a person would have typed it. */
#include "core/os/file.h"
#include "support/project.h"
#include "tools/edit/edit_history.h"

#define SCENE "a.scene.lua"
#define ONE(keys) "return { items = { { name = 'a', " keys " } } }"
#define NUMBER(n)                                                                                            \
    { VALUE_NUMBER, .number = (n) }
#define TRIPLE(x, y, z)                                                                                      \
    {                                                                                                        \
        VALUE_VECTOR3, .components = { x, y, z }                                                             \
    }
#define COLOR(r, g, b, a)                                                                                    \
    {                                                                                                        \
        VALUE_COLOR, .components = { r, g, b, a }                                                            \
    }

typedef struct Fixture {
    Log log;
    Sim *sim;
    Edit edit;
} Fixture;

static void open_edit(Fixture *fixture, const char *scene, const char *path) {
    project_write(SCENE, scene);
    SimOptions options = sim_options(SCENE);
    *fixture = (Fixture){0};
    fixture->sim = sim_create(&options, &fixture->log);
    if (!fixture->sim)
        fail_msg("%s: %s", scene, fixture->log.problems.at[0].error.message);
    assert_true(edit_open(&fixture->edit, fixture->sim, path, NULL));
}

static void close_edit(Fixture *fixture) {
    edit_close(&fixture->edit);
    sim_destroy(fixture->sim);
    log_free(&fixture->log);
}

/* A refusal is expected as "! file:line: reason | text to copy". */
static void finish(Fixture *fixture, bool done, const char *expected) {
    const Edit *edit = &fixture->edit;
    Text refusal = {0};
    text_add(&refusal, "! %s:%d: %s | %s", edit->refusal.file, edit->refusal.line, edit->refusal.message,
             text_get(&edit->to_copy));
    assert_string_equal(done ? edit->after->bytes : refusal.bytes, expected);
    assert_true(done || str_equal(edit->before, edit->after));
    text_free(&refusal);
    close_edit(fixture);
}

typedef struct SetCase {
    const char *before, *key;
    Value value;
    const char *after;
} SetCase;

static void check_sets(const SetCase *cases, int count) {
    project_write("s.lua", "item:properties { lift = 1, wind = Vector3() }");
    for (int i = 0; i < count; i++) {
        Fixture fixture;
        open_edit(&fixture, cases[i].before, SCENE);
        assert_true(cases[i].after[0] == '!' || edit_can_set(&fixture.edit, "a", cases[i].key));
        finish(&fixture, edit_set(&fixture.edit, "a", cases[i].key, cases[i].value), cases[i].after);
    }
}

TEST(only_the_changed_numbers_change) {
    static const SetCase CASES[] = {
        {ONE("position = {1.50,  0x2, -3} --[[m]]"), "position", TRIPLE(1.5, 2, 0.1 + 0.2),
         ONE("position = {1.50,  0x2, 0.3} --[[m]]")},
        {ONE("position = { 1 / 3, 2.0, 3 }"), "position", TRIPLE(1 / 3.0, -4, 1e-5),
         ONE("position = { 1 / 3, -4.0, 1e-5 }")},
        {ONE("position = { z = 3, x = 1, y = 2 }"), "position", TRIPLE(1, 2, 4),
         ONE("position = { z = 4, x = 1, y = 2 }")},
        {ONE("position = Vector3.new(1, 2, 3)"), "position", TRIPLE(1, 5, 3),
         ONE("position = Vector3.new(1, 5, 3)")},
        {ONE("position = Vector3()"), "position", TRIPLE(1, 5, 3), ONE("position = Vector3(1, 5, 3)")},
        {ONE("rotation = Quaternion.euler(0, 270, 0)"), "rotation", TRIPLE(10, 270, 0),
         ONE("rotation = Quaternion.euler(10, 270, 0)")},
        {ONE("rotation = { 0, 200, 0 }"),
         "rotation",
         {VALUE_QUATERNION, .components = {0, 1, 0, 0}},
         ONE("rotation = { 0, 180, 0 }")},
        {ONE("rotation = { 120, 0, 0 }"),
         "rotation",
         {VALUE_QUATERNION, .components = {1, 0, 0, 0}},
         ONE("rotation = { 180, 0, 0 }")},
        {ONE("rotation = Quaternion(0, 0, 0, 1)"), "rotation", TRIPLE(0, 90, 0),
         ONE("rotation = Quaternion(0, 0.7071068, 0, 0.7071068)")},
        {ONE("color = { 1, 0, 0 }"), "color", COLOR(1, 0.5, 0, 0.25), ONE("color = { 1, 0.5, 0, 0.25 }")},
        {ONE("color = { r = 1, g = 0, b = 0 }"), "color", COLOR(1, 0, 0, 0.5),
         ONE("color = { r = 1, g = 0, b = 0, a = 0.5 }")},
        {ONE("color = Color(1, 0, 0, 0.5)"), "color", COLOR(0, 0, 0, 1), ONE("color = Color(0, 0, 0, 1)")},
        {ONE("nodes = { { size = { 1, 1, 1 } }, { size = { 1, 1, 1 } } }"), "nodes[2].size", TRIPLE(1, 2, 1),
         ONE("nodes = { { size = { 1, 1, 1 } }, { size = { 1, 2, 1 } } }")},
        {"local M = 2 " ONE("body = { mass = M }"), "body.mass", NUMBER(3),
         "local M = 3 " ONE("body = { mass = M }")},
        {"local a = { name = 'a', friction = 1 } a.friction = 2 return { items = { a } }", "friction",
         NUMBER(3), "local a = { name = 'a', friction = 1 } a.friction = 3 return { items = { a } }"},
        {"local function f(n, p) return { name = n, position = p } end\n"
         "return { items = { f('b', { 1, 1, 1 }), f('a', { 1, 1, 1 }) } }",
         "position", TRIPLE(1, 2, 1),
         "local function f(n, p) return { name = n, position = p } end\n"
         "return { items = { f('b', { 1, 1, 1 }), f('a', { 1, 2, 1 }) } }"},
        {ONE("script = 's.lua', properties = { tint = '#FF8000' }"), "properties.tint", COLOR(0, 0.2, 1, 1),
         ONE("script = 's.lua', properties = { tint = '#0033FF' }")},
        {"return { templates = { a = { bounce = 0 } } }", "bounce", NUMBER(1),
         "return { templates = { a = { bounce = 1 } } }"},
    };
    check_sets(CASES, COUNT_OF(CASES));
}

TEST(a_key_is_added_in_the_style_of_its_neighbours) {
    static const SetCase CASES[] = {
        {ONE("body = true"), "body.mass", NUMBER(2), ONE("body = { mass = 2 }")},
        {ONE("body = {}"), "body.mass", NUMBER(2), ONE("body = { mass = 2 }")},
        {ONE("script = 's.lua'"), "properties.lift", NUMBER(0.5),
         ONE("script = 's.lua', properties = { lift = 0.5 }")},
        {ONE("position = nil"), "position", TRIPLE(1, 2, 3), ONE("position = { 1, 2, 3 }")},
        {"return {items={{name='a';position=Vector3(0,0,0);trail=true}}}", "rotation", TRIPLE(0, 45, 0),
         "return {items={{name='a';position=Vector3(0,0,0);rotation=Vector3(0,45,0);trail=true}}}"},
        {"\xEF\xBB\xBFreturn { items = { {\r\n\tname = 'a' -- it\r\n} } }", "position", TRIPLE(1, 2, 3),
         "\xEF\xBB\xBFreturn { items = { {\r\n\tname = 'a', -- it\r\n\tposition = { 1, 2, 3 }\r\n} } }"},
        {"return { items = { {\r  name     = 'a',\r  position = { 0, 0, 0 },\r  nodes    = {},\r} } }",
         "bounce", NUMBER(1),
         "return { items = { {\r  name     = 'a',\r  position = { 0, 0, 0 },\r  bounce   = 1,\r  nodes    = "
         "{},\r} } }"},
        {"return { items = { { ['name'] = 'a', } } }", "bounce", NUMBER(1),
         "return { items = { { ['name'] = 'a', ['bounce'] = 1, } } }"},
    };
    check_sets(CASES, COUNT_OF(CASES));
}

TEST(a_size_goes_to_radius_and_height_while_the_shape_is_round) {
    static const SetCase CASES[] = {
        {ONE("radius = 1"), "size", TRIPLE(3, 3, 3), ONE("radius = 1.5")},
        {ONE("radius = 1"), "size", TRIPLE(3, 2, 2), ONE("shape = 'sphere', size = { 3, 2, 2 }")},
        {ONE("shape = 'cone', radius = 1"), "size", TRIPLE(2, 4, 2),
         ONE("shape = 'cone', radius = 1, height = 4")},
        {ONE("shape = 'cone', radius = 1, height = 3, trail = true"), "size", TRIPLE(2, 3, 1),
         ONE("shape = 'cone', size = { 2, 3, 1 }, trail = true")},
    };
    check_sets(CASES, COUNT_OF(CASES));
}

TEST(what_is_computed_or_shared_is_refused_with_its_place) {
    static const SetCase CASES[] = {
        {"local t = {}\nfor _, n in ipairs { 'a', 'b' } do\nt[#t + 1] = { name = n, bounce = 0 }\nend\n"
         "return { items = t }",
         "bounce", NUMBER(1), "! " SCENE ":3: it is made in a loop, by code that runs 2 times | bounce = 1"},
        {"local function f(n)\nreturn { name = n } end\nreturn { items = { f 'a', f 'b' } }", "bounce",
         NUMBER(1), "! " SCENE ":2: it is made in a function, by code that runs 2 times | bounce = 1"},
        {"local RED = { 1, 0, 0 }\n" ONE("color = RED, emission = RED"), "color", COLOR(0, 0, 0, 1),
         "! " SCENE ":1: it comes from 'RED', which 2 places share | color = { 0, 0, 0 }"},
        {"local B = { mass = 1 }\nreturn { items = { { name = 'a', body = B }, { name = 'b', body = B } } }",
         "body.mass", NUMBER(2), "! " SCENE ":1: it comes from 'B', which 2 places share | mass = 2"},
        {"local R = 1\n" ONE("radius = R, position = { 0, R, 0 }"), "size", TRIPLE(4, 4, 4),
         "! " SCENE ":1: it comes from 'R', which is used in other places too | size = { 4, 4, 4 }"},
        {ONE("position = { 0,\n1 / 2, 0 }"), "position", TRIPLE(1, 1, 0),
         "! " SCENE ":2: it is computed by 1 / 2 | position = { 1, 1, 0 }"},
        {"return { items = { require 'part' } }", "bounce", NUMBER(1),
         "! part.lua:2: it comes from a module | bounce = 1"},
        {"local a = { name = 'a', bounce = 0 }\nreturn { items = { a, { name = 'b', bounce = a.bounce } } }",
         "bounce", NUMBER(1),
         "! " SCENE ":1: other values in the scene depend on it, and would change too | bounce = 1"},
        {ONE("bounce = 0"), "bounce", NUMBER(2),
         "! " SCENE
         ":1: the scene would no longer load: item 'a': 'bounce' must be from 0 to 1, not 2 | bounce = 2"},
        {ONE("bounce = 0"), "nodes[1].size", TRIPLE(1, 1, 1),
         "! " SCENE ":1: the item has no such key | size = { 1, 1, 1 }"},
    };
    project_write("part.lua", "return {\nbounce = 0, name = 'a' }");
    check_sets(CASES, COUNT_OF(CASES));
}

TEST(an_item_is_added_like_the_last_one) {
    static const char *const CASES[][2] = {
        {"return { items = { { name = 'box' } } }",
         "return { items = { { name = 'box' }, { name = 'box2', shape = "
         "'box', position = { 1, 2, 3 } } } }"},
        {"return {\n    items = {},\n}", "return {\n    items = {\n        { name = \"box\", shape = "
                                         "\"box\", position = { 1, 2, 3 } },\n    },\n}"},
        {"local t = { { name = 'a' } }\nfor i = 1, 2 do\n  t[#t + 1] = { name = 'n' .. #t }\nend\n\nreturn { "
         "items = t }",
         "local t = { { name = 'a' } }\nfor i = 1, 2 do\n  t[#t + 1] = { name = 'n' .. #t }\nend\n"
         "t[#t + 1] = { name = 'box', shape = 'box', position = { 1, 2, 3 } }\n\nreturn { items = t }"},
        {"return { items = { { name = 'a', size = {1,1,1} } } }",
         "return { items = { { name = 'a', size = {1,1,1} }, { name = 'box', shape = 'box', position = "
         "{1,2,3} } } }"},
        {"return { hz = 50 }",
         "return { hz = 50, items = { { name = \"box\", shape = \"box\", position = { 1, 2, 3 } } } }"},
        {"return { items = {\n  {\n    name = 'a',\n    trail = true,\n  }, -- first\n} }",
         "return { items = {\n  {\n    name = 'a',\n    trail = true,\n  }, -- first\n  {\n    name = "
         "'box',\n"
         "    shape = 'box',\n    position = { 1, 2, 3 },\n  },\n} }"},
        {"local t = {}\ntable.insert(t, {name = 'a'})\nfor i = 1, 2 do t[#t + 1] = {name = 'n' .. i} end\n"
         "return {items = t}",
         "local t = {}\ntable.insert(t, {name = 'a'})\ntable.insert(t, {name = 'box', shape = 'box', "
         "position = "
         "{1, 2, 3}})\nfor i = 1, 2 do t[#t + 1] = {name = 'n' .. i} end\nreturn {items = t}"},
    };
    Value keys = {VALUE_TABLE};
    assert_true(table_put(&keys.table, "position", 8, (Value)TRIPLE(1, 2, 3)) &&
                table_put(&keys.table, "shape", 5, (Value){VALUE_STRING, .string = str_from("box")}));
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        Fixture fixture;
        char name[EDIT_NAME_SIZE];
        open_edit(&fixture, CASES[i][0], SCENE);
        finish(&fixture, edit_add_item(&fixture.edit, "box", keys, name), CASES[i][1]);
    }
    value_release(keys);
}

TEST(items_and_nodes_are_duplicated_and_deleted) {
    /* The text, the node, and the text after each. */
    static const char *const CASES[][4] = {
        {"return { items = {\n  -- toys\n  { name = 'a' }, -- one\n  { name = 'a2' }\n} }", "",
         "return { items = {\n  -- toys\n  { name = 'a' }, -- one\n  { name = 'a3' },\n  { name = 'a2' }\n} "
         "}",
         "return { items = {\n  -- toys\n  { name = 'a2' }\n} }"},
        {"local b = 1\n\nlocal a = {\n  name = 'a',\n}\n\nreturn { items = {\n  a,\n} }", "",
         "local b = 1\n\nlocal a = {\n  name = 'a',\n}\n\nreturn { items = {\n  a,\n  {\n    name = 'a2',\n  "
         "},\n} }",
         "local b = 1\n\nreturn { items = {} }"},
        {"local t = {}\r\nt[#t + 1] = { name = 'a' };\r\nreturn { items = t }", "",
         "local t = {}\r\nt[#t + 1] = { name = 'a' };\r\nt[#t + 1] = { name = 'a2' };\r\nreturn { items = t "
         "}",
         "local t = {}\r\nreturn { items = t }"},
        {"local t = {} local function add(x) t[#t + 1] = x end\nadd { name = 'a' }\nreturn { items = t }", "",
         "local t = {} local function add(x) t[#t + 1] = x end\nadd { name = 'a' }\nadd { name = 'a2' }\n"
         "return { items = t }",
         "local t = {} local function add(x) t[#t + 1] = x end\nreturn { items = t }"},
        {ONE("nodes = { {}, { name = 'leg 09', nodes = { { name = 'toe' } } } }"), "nodes[2]",
         ONE("nodes = { {}, { name = 'leg 09', nodes = { { name = 'toe' } } }, { name = 'leg 10', nodes = { "
             "{ name = "
             "'toe2' } } } }"),
         ONE("nodes = { {} }")},
        {"return { items = { { name = 'a' },\n{ name = 'b', references = { x = 'a' } } } }", "",
         "return { items = { { name = 'a' }, { name = 'a2' },\n{ name = 'b', references = { x = 'a' } } } }",
         "! " SCENE
         ":1: the scene would no longer load: item 'b': references.x: it refers to 'a', and there is no "
         "such item | "},
    };
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        Fixture fixture;
        char name[EDIT_NAME_SIZE];
        open_edit(&fixture, CASES[i][0], SCENE);
        finish(&fixture, edit_duplicate(&fixture.edit, "a", CASES[i][1], name), CASES[i][2]);
        open_edit(&fixture, CASES[i][0], SCENE);
        finish(&fixture, edit_delete(&fixture.edit, "a", CASES[i][1]), CASES[i][3]);
    }
}

TEST(a_default_is_written_into_its_script) {
    static const SetCase CASES[] = {
        {"x = { p = 1 }\nitem:properties { p = { 1, min = 0 }, q = 1 } -- m", "p", NUMBER(2.5),
         "x = { p = 1 }\nitem:properties { p = { 2.5, min = 0 }, q = 1 } -- m"},
        {"local t = { p = Vector3(0, 1, 0) } item:properties(t)", "p", TRIPLE(0, 2, 0),
         "local t = { p = Vector3(0, 2, 0) } item:properties(t)"},
        {"item:properties { p = false }",
         "p",
         {VALUE_BOOLEAN, .boolean = true},
         "item:properties { p = true }"},
        {"item:properties {\np = math.pi }", "p", NUMBER(3), "! s.lua:2: it is computed by math.pi | p = 3"},
        {"item:properties(require 'gains')", "p", NUMBER(3), "! gains.lua:1: it comes from a module | p = 3"},
        {"local t = { p = 1 } t.q = t.p item:properties(t)", "p", NUMBER(3),
         "! s.lua:0: the script's code computes it, or others from it | p = 3"},
    };
    project_write("gains.lua", "return { p = 1 }");
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        Fixture fixture;
        project_write("s.lua", CASES[i].before);
        open_edit(&fixture, ONE("script = 's.lua'"), "s.lua");
        const Item *item = world_find(&fixture.sim->world, "a", NULL);
        finish(&fixture, edit_set_default(&fixture.edit, item, CASES[i].key, CASES[i].value), CASES[i].after);
    }
}

static void assert_holds(const char *path, const char *expected) {
    Error error;
    Str *text = file_read(path, 1000, &error);
    assert_string_equal(str_text(text), expected);
    str_release(text);
}

TEST(a_write_keeps_links_and_permissions) {
    Fixture fixture;
    EditHistory history = {0};
    Error error;
    project_write("real.lua", "");
    project_link("real.lua", SCENE);
    project_set_permissions("real.lua", 0640);
    open_edit(&fixture, ONE("bounce = 0"), SCENE);
    assert_true(edit_set(&fixture.edit, "a", "bounce", (Value)NUMBER(1)));
    assert_true(edit_history_write(&history, &fixture.edit, &error));
    assert_holds("real.lua", ONE("bounce = 1"));
    assert_int_equal(file_link_info(SCENE).kind, FILE_KIND_LINK);
    assert_int_equal(file_info(SCENE).permissions, 0640);
    assert_true(edit_history_undo(&history, &error));
    project_set_permissions("real.lua", 0440);
    assert_false(edit_history_redo(&history, &error));
    assert_holds("real.lua", ONE("bounce = 0"));
    edit_history_free(&history);
    close_edit(&fixture);
}

TEST(a_write_loses_no_save) {
    Fixture fixture;
    EditHistory history = {0};
    Error error;
    open_edit(&fixture, ONE("bounce = 0"), SCENE);
    assert_true(edit_set(&fixture.edit, "a", "bounce", (Value)NUMBER(1)));
    assert_true(edit_history_write(&history, &fixture.edit, &error));

    project_write(SCENE, ONE("bounce =.5"));
    assert_false(edit_history_undo(&history, &error));
    assert_contains(error.message, "changed on disk");
    assert_false(edit_history_write(&history, &fixture.edit, &error));
    assert_holds(SCENE, ONE("bounce =.5"));

    project_write(SCENE, ONE("bounce = 1"));
    assert_true(edit_history_undo(&history, &error));
    assert_false(edit_history_undo(&history, &error));
    project_set_permissions(SCENE, 0440);
    assert_false(edit_history_redo(&history, &error));
    assert_contains(error.message, "read-only");
    assert_holds(SCENE, ONE("bounce = 0"));
    edit_history_free(&history);
    close_edit(&fixture);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        PROJECT_TEST(only_the_changed_numbers_change),
        PROJECT_TEST(a_key_is_added_in_the_style_of_its_neighbours),
        PROJECT_TEST(a_size_goes_to_radius_and_height_while_the_shape_is_round),
        PROJECT_TEST(what_is_computed_or_shared_is_refused_with_its_place),
        PROJECT_TEST(an_item_is_added_like_the_last_one),
        PROJECT_TEST(items_and_nodes_are_duplicated_and_deleted),
        PROJECT_TEST(a_default_is_written_into_its_script),
        PROJECT_TEST(a_write_keeps_links_and_permissions),
        PROJECT_TEST(a_write_loses_no_save),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

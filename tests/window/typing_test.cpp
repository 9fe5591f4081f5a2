// The parts behind the text and number boxes, which need no display.

#include <SDL.h>

#include <string>

#include "app/window/input/arithmetic.hpp"
#include "app/window/platform/system_fonts.hpp"
#include "app/window/platform/text_input.hpp"
#include "support/catch.hpp"
#include "window/installed_fonts.hpp"

using namespace minirt;

TEST_CASE("sums follow the usual precedence") {
    CHECK(evaluate_arithmetic("1+0.5") == 1.5);
    CHECK(evaluate_arithmetic(" 2 + 3*4 ") == 14);
    CHECK(evaluate_arithmetic("(2+3)*-4") == -20);
    CHECK(evaluate_arithmetic("10-2-3") == 5);
    CHECK(evaluate_arithmetic("8/4/2") == 1);
    CHECK(evaluate_arithmetic("+.5e+1--1") == 6);
    CHECK(evaluate_arithmetic("\u22122.5") == -2.5);
}

TEST_CASE("text that is not wholly a finite sum has no value") {
    for (const char* text : {"",     " ",  "1+",   "*2",  "1 2",     "1,5", "1.2.3", "2x",          "(1",  "1)", "()",
                             "2(3)", "1e", "0x10", "1/0", "1/(1/0)", "0/0", "1e999", "1e200*1e200", "inf", "nan"}) {
        INFO(text);
        CHECK_FALSE(evaluate_arithmetic(text));
    }
    CHECK_FALSE(evaluate_arithmetic(std::string(1'000'000, '(')));
}

TEST_CASE("a system font is found for Chinese, Japanese and Korean, and none for a character that is unassigned") {
    if (testing::lacks_east_asian_font()) return;
    std::set<char32_t> found;
    for (const SystemFont& font : find_system_fonts({U'球', U'あ', U'공', 0x0378}))
        found.insert(font.characters.begin(), font.characters.end());
    CHECK(found == std::set{U'球', U'あ', U'공'});
}

TEST_CASE("text input is off while flying, and on from the moment that a box may have been opened") {
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER, "dummy", SDL_HINT_OVERRIDE);
    REQUIRE(SDL_Init(SDL_INIT_VIDEO) == 0);
    const auto press = [](SDL_Keycode key, Uint16 modifiers) {
        SDL_Event event{.key = {.type = SDL_KEYDOWN, .keysym = {.sym = key, .mod = modifiers}}};
        SDL_PushEvent(&event);
    };
    start_managing_text_input();
    press(SDLK_w, KMOD_LSHIFT);
    CHECK(SDL_IsTextInputActive() == SDL_FALSE);
    press(SDLK_o, KMOD_LCTRL);
    set_text_input(false);  // The key has not been handled yet.
    CHECK(SDL_IsTextInputActive() == SDL_TRUE);
    SDL_FlushEvent(SDL_KEYDOWN);
    set_text_input(true);
    CHECK(SDL_IsTextInputActive() == SDL_TRUE);
    set_text_input(false);
    CHECK(SDL_IsTextInputActive() == SDL_FALSE);
    SDL_Quit();
}

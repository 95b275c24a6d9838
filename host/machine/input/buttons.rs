//! The buttons that the host's own code matches on.

use super::Button;

macro_rules! constants {
    ($($constant:ident $name:literal)*) => {
        #[cfg_attr(not(feature = "desktop"), allow(dead_code))]
        impl Button {
            $(pub(crate) const $constant: Button = Button::named($name);)*
        }
    };
}

constants! {
    KEY_A "key:a" KEY_BACKSPACE "key:backspace" KEY_DELETE "key:delete" KEY_DOWN "key:down" KEY_E "key:e"
    KEY_END "key:end" KEY_ENTER "key:enter" KEY_ESCAPE "key:escape" KEY_F1 "key:f1" KEY_F11 "key:f11" KEY_F2 "key:f2"
    KEY_F3 "key:f3" KEY_F5 "key:f5" KEY_F6 "key:f6" KEY_F7 "key:f7" KEY_F8 "key:f8" KEY_F9 "key:f9"
    KEY_HOME "key:home" KEY_I "key:i" KEY_K "key:k" KEY_L "key:l" KEY_LEFT "key:left"
    KEY_NUMPAD_ENTER "key:numpad_enter" KEY_O "key:o" KEY_PAGE_DOWN "key:page_down" KEY_PAGE_UP "key:page_up"
    KEY_RIGHT "key:right" KEY_SPACE "key:space" KEY_TAB "key:tab" KEY_U "key:u" KEY_UP "key:up" KEY_W "key:w"
    MOUSE_BACK "mouse:back" MOUSE_FORWARD "mouse:forward" MOUSE_MIDDLE "mouse:middle" MOUSE_RIGHT "mouse:right"
    MOUSE_WHEEL_DOWN "mouse:wheel_down" MOUSE_WHEEL_UP "mouse:wheel_up" PAD_DOWN "pad:down" PAD_EAST "pad:east"
    PAD_GUIDE "pad:guide" PAD_LEFT "pad:left" PAD_LEFT_SHOULDER "pad:left_shoulder" PAD_LEFT_STICK "pad:left_stick"
    PAD_LEFT_STICK_DOWN "pad:left_stick_down" PAD_LEFT_STICK_LEFT "pad:left_stick_left"
    PAD_LEFT_STICK_RIGHT "pad:left_stick_right" PAD_LEFT_STICK_UP "pad:left_stick_up" PAD_NORTH "pad:north"
    PAD_RIGHT "pad:right" PAD_RIGHT_SHOULDER "pad:right_shoulder" PAD_RIGHT_STICK "pad:right_stick"
    PAD_SELECT "pad:select" PAD_SOUTH "pad:south" PAD_START "pad:start" PAD_UP "pad:up" PAD_WEST "pad:west"
    KEY_C "key:c" KEY_INSERT "key:insert" KEY_R "key:r" KEY_S "key:s" KEY_V "key:v"
}

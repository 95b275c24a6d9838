//! What surrounds a game in the window. It uses no devices, so it is tested headlessly.

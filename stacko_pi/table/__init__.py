"""The running game: joins the camera, buttons, sensors and page to the referee."""

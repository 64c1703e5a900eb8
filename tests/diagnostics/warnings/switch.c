// flags: -Wall
enum colour { RED, GREEN, BLUE, LAST = BLUE };

void paint(enum colour colour) {
    switch (colour) { case RED: case GREEN:; }            //! switch
    switch (colour) { case RED: case GREEN ... BLUE:; }
    switch (colour) { case RED: default:; }
    switch ((int)colour) { case RED:; }
}

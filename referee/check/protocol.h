/* The checks of whether a bot speaks the whole protocol. */
#ifndef FLIP7_CHECK_PROTOCOL_H
#define FLIP7_CHECK_PROTOCOL_H

#include "referee/check/exam.h"

/* In the edition that the exam's settings name. False if the bot could not even start. */
bool check_protocol(Exam *exam);

#endif

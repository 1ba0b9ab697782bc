import { afterAll } from "vitest";
import { removeHomes } from "./home";

afterAll(removeHomes);

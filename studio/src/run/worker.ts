import { expose } from 'comlink';
import { Viewer } from '../live/viewer.ts';
import { firstScene } from './first-scene.ts';
import { Session } from './session.ts';

const session = new Session();
expose(Object.assign(session, { viewer: new Viewer(session), firstScene }));
